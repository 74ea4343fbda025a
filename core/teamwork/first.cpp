// To be replaced by this folder's first source.
