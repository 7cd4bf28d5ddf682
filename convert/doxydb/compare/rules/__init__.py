"""The rules that find the reasons for a change, a module for each sort of declaration."""
