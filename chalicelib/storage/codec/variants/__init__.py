"""The stored form of what only one family of games has. Tags are unique across the families and the core."""

from chalicelib.storage.codec.variants import canasta, classic, contract, gin, indian, rummy500

CODECS = (classic.CODEC, gin.CODEC, rummy500.CODEC, indian.CODEC, canasta.CODEC, contract.CODEC)
