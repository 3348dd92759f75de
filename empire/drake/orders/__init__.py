"""Order text, and the steps that it stands for. It is made from `known` alone."""
