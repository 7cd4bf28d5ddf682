"""The syntax of declarations: tokens, brackets, types and parameters. It knows no HTML."""
