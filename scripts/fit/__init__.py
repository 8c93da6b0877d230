"""Fits the umc130 technology file to the papers. Run `python3 -m scripts.fit` after `./dev build`."""
