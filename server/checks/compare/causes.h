#pragma once

#include <string>

#include "frameproof/v1/checks.pb.h"
#include "renderer/scene/proto_geometry.h"
#include "server/checks/compare/explanation.h"

namespace frameproof {

// Divides the `changed` pixels into the parts by which frames are grouped. If `explanation` found
// only moves, those are the parts. Otherwise each of the commonest changes of colour is one, and
// all the others are one more.
void ListCauses(const Image& before, const Image& after, const Bitmap& changed,
                const Explanation& explanation, google::protobuf::RepeatedPtrField<pb::Cause>& out);

// Equal for two changes only if the same pixels, counted from the corner of their bounds, went from
// the same colours to the same colours.
std::string Fingerprint(const Image& before, const Image& after, const Bitmap& changed);

}  // namespace frameproof
