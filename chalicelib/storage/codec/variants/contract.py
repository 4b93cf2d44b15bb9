"""The stored form of Contract Rummy's state."""

from chalicelib.rummy.variants.contract.state import ContractRound
from chalicelib.storage.codec.layout import Layout
from chalicelib.storage.codec.variants.base import VariantCodec

CODEC = VariantCodec(records={9: Layout(ContractRound, "number buys_left thrown_by has_just_opened")})
