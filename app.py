from chalicelib.common.settings import load_settings
from chalicelib.wiring import create_app

app = create_app(load_settings())
# Lambda looks each worker up by name in this module.
globals().update(app.handler_map)
