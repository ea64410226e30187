"""The book's figures with sliders. In a notebook, each shows as a still picture."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
