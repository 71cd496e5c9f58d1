"""The files of frameproof/v1 that declare messages, for generating other languages' code."""

PROTOS = [
    "capture",
    "checks",
    "geometry",
    "history",
    "requests",
    "scene",
    "suite",
    "view",
]
