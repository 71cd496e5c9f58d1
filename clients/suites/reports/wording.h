#pragma once

#include <string>
#include <vector>

#include "frameproof/v1/requests.pb.h"
#include "renderer/scene/proto_geometry.h"
#include "server/reports/report.h"

// Results in words, for the terminal and for reports.
namespace frameproof {

// "camera (40, 0), tick 120", with the seed and target if they aren't the usual ones.
std::string ViewInWords(const pb::View& view);
// "layer \"readout\", ops[1] (text)".
std::string WriterInWords(const pb::Writer& writer);
// "(5, 4) was 6DBEC7 and is F5EBD7, written by ...".
std::string PixelInWords(const pb::PixelChange& pixel);
std::string StampInWords(const pb::Stamp& stamp);
// The explanation, and the first changed pixel.
std::string DifferenceInWords(const pb::Difference& difference);
std::string FiguresInWords(const pb::Figures& figures);
// "changed", "new" and so on.
std::string VerdictName(pb::Verdict verdict);

// The verdict on the first line; then the figures, and the counterexample if there is one.
std::vector<std::string> ClaimLines(const pb::ClaimResult& claim);

// A warning, or "" if the frame lacks no characters.
std::string MissingCharacters(const pb::Frame& frame);

// "suite: case".
std::string TitleOf(const pb::CaseReport& test);
// What is wrong with a frame, in words.
std::string TroubleOf(const pb::FrameReport& frame);
// "frames: 12 passed, 1 changed; claims: 3 passed".
std::string SummaryOf(const pb::Totals& totals);

}  // namespace frameproof
