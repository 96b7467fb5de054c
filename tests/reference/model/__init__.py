"""The rating rules a second time: one game at a time, in plain Python, sharing no code with the ledger.

`facts` holds what the officer has entered, and `lists.replay` makes every list from it.
A month is year * 12 + month - 1. Scores are in half points, and expected scores in millionths.
"""
