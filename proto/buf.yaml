version: v2
lint:
  use:
    - STANDARD
  except:
    # People type these by hand: `space: SCREEN`, not `space: SPACE_SCREEN`.
    - ENUM_VALUE_PREFIX
  # Its names are gRPC's.
  ignore:
    - grpc
