"""One tenant's changes, sent to thousands of websockets.

A delivery is one card that reaches one socket, however many cards share its frame.
"""
