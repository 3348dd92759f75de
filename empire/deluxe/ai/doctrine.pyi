class Doctrine:
    wary: bool

DOCTRINES: dict[str, Doctrine]
