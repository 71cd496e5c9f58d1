#pragma once

#include <string>
#include <vector>

#include "frameproof/v1/requests.pb.h"
#include "renderer/scene/proto_geometry.h"

// Results in words, for the terminal and for reports.
namespace frameproof {

// "camera (40, 0), tick 120", with the seed and target if they aren't the usual ones.
std::string Describe(const pb::View& view);
// "layer \"readout\", ops[1] (text)".
std::string Describe(const pb::Writer& writer);
// "(5, 4) was 6DBEC7 and is F5EBD7, written by ...".
std::string Describe(const pb::PixelChange& pixel);
std::string Describe(const pb::Stamp& stamp);
// The explanation, and the first changed pixel.
std::string Describe(const pb::Difference& difference);
std::string Describe(const pb::Figures& figures);
// "changed", "new" and so on.
std::string Describe(pb::Verdict verdict);

// The verdict on the first line; then the figures, and the counterexample if there is one.
std::vector<std::string> Describe(const pb::ClaimResult& claim);

// A warning, or "" if the frame lacks no characters.
std::string MissingCharacters(const pb::Frame& frame);

}  // namespace frameproof
