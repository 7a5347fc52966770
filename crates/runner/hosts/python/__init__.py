"""Hosts a bot that is a Python function. It runs on Python 3.9 and later."""
