"""The programs that keep the project: its linter, and the fit of the technology files."""
