"""Jiang and Riloff (2022), sections 5 and 6: is an object used, about to be, or neither?"""

METHOD = "object-use"
