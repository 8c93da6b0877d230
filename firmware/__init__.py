"""The firmware: its generators, and what each instruction set builds from them."""
