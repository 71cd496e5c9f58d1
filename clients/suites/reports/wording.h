#pragma once

#include <string>
#include <vector>

#include "frameproof/v1/history.pb.h"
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
// "changed", "added" or "removed".
std::string BaseChangeName(const pb::FrameReport& change);
// Its frame's name; after "@VARIANT/", for a variant's golden.
std::string BaseChangeFile(const pb::FrameReport& change);
// Its name, and for a changed golden, how.
std::string BaseChangeInWords(const pb::FrameReport& change);
// "Goldens since the merge base, 1a2b3c4d5: 3 changed, 1 added", or "" if the run had none.
std::string BaseSummaryOf(const pb::Report& report);
// "; only some cases", or "" for a whole run.
std::string PartOf(const pb::Run& run);
// "frames: 12 passed, 1 changed; claims: 3 passed".
std::string SummaryOf(const pb::Totals& totals);

}  // namespace frameproof
