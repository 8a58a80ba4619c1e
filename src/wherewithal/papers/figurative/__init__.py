"""Roberts et al. (2010), section 6.4: is a motion event literal or figurative?"""

METHOD = "figurative"
TAGGER = "en_core_web_sm"
