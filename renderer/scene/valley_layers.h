#pragma once

#include "frameproof/v1/scene.pb.h"
#include "renderer/scene/proto_geometry.h"

namespace frameproof {

// The layers of a scene that has a world and none of its own.
google::protobuf::RepeatedPtrField<pb::Layer> ValleyLayers();

}  // namespace frameproof
