#pragma once

#include "clients/cli/commands.h"
#include "frameproof/v1/scene.pb.h"
#include "renderer/scene/proto_geometry.h"

namespace frameproof {

// Returns the name by which texts know the font. Unless it is built in, it is added to `fonts`.
absl::StatusOr<std::string> AddFont(const FontFlags& flags,
                                    google::protobuf::RepeatedPtrField<pb::Font>& fonts);

}  // namespace frameproof
