"""What must be done for each format before Assimp reads it.

assimp-py refuses a whole model for one line or point in it, or for one name that is not UTF-8. It
does not hand over embedded pictures, and it reads some cut-off files without a word.
"""
