"""Deals between powers. They are ordinary messages, and bind nobody in the rules.

Nothing here is stored but a computer's trust: a seat's deals are read afresh from its own messages
and the public results.
"""
