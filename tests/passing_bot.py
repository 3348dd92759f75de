"""A bot in a file of its own, which a worker can load with no other test."""


def play(question):
    return {"orders": ["end force"]}
