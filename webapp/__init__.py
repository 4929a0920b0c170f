"""Codebreaker: Mastermind with digits, in the browser."""
