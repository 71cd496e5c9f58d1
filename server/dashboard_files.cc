#include "server/dashboard_files.h"

namespace frameproof {
namespace {

constexpr absl::string_view kPage =
#include "server/index_html.inc"
    ;
constexpr char kScript[] =
#include "server/app_js.inc"
    ;
constexpr char kStyle[] =
#include "server/app_css.inc"
    ;
constexpr absl::string_view kIcon =
#include "server/icon_svg.inc"
    ;

constexpr StaticFile kFiles[] = {
    {"/", "text/html; charset=utf-8", kPage},
    {"/app.js", "text/javascript; charset=utf-8", {kScript, sizeof(kScript) - 1}},
    {"/app.css", "text/css; charset=utf-8", {kStyle, sizeof(kStyle) - 1}},
    {"/icon.svg", "image/svg+xml", kIcon},
};

}  // namespace

std::span<const StaticFile> DashboardFiles() { return kFiles; }

}  // namespace frameproof
