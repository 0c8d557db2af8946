"""Files on disk: atomic writes, the person's folders, decoding, and the stored formats' framing."""
