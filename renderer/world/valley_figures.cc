#include "renderer/world/valley_figures.h"

#include "renderer/world/valley_palette.h"

namespace frameproof::valley {
namespace {

// clang-format off
constexpr absl::string_view kSheepStanding[] = {
    "....###.###.......",
    "..##www#www##.....",
    ".#wwwwwwwwwww###..",
    "#wwwwwwwwwwwwwww#.",
    "#wwwwwwwwwww##w###",
    "#wwwwwwwwww#r####.",
    "#wwwwwwwwwww##w#w#",
    "#hwwwwwwwwww######",
    ".#hwwhwwwhwwh####.",
    "..#hh#hhh#hh#.##..",
    "...##.###.##......",
    "...##.....##......",
    "..l##lllll##ll....",
};
constexpr absl::string_view kSheepStepping[] = {
    "..................",
    "....###.###.......",
    "..##www#www##.....",
    ".#wwwwwwwwwww###..",
    "#wwwwwwwwwwwwwww#.",
    "#wwwwwwwwwww##w###",
    "#wwwwwwwwww#r####.",
    "#hwwwwwwwwww##w#w#",
    ".#hwwhwwwhww######",
    "..#hh#hhh#hh#####.",
    "...##.###.##..##..",
    "..##.......##.....",
    "..##lllllll##l....",
};
constexpr absl::string_view kFoxStanding[] = {
    ".............#...#..",
    "............#b#.#b#.",
    ".##.........#bb#bb#.",
    "#ww#........#bbbbb#.",
    "#wbb#..######bb#bb##",
    "#bbbb##bbbbbbwwwww##",
    ".#bbbbbbbbbbbbww###.",
    "..####bbbbbbbww#....",
    ".....#bbwwwbbw#.....",
    ".....#b####b##......",
    ".....##....##.......",
    "....l##llll##ll.....",
};
constexpr absl::string_view kFoxStepping[] = {
    ".............#...#..",
    "............#b#.#b#.",
    "............#bb#bb#.",
    ".###........#bbbbb#.",
    "#wwb##.######bb#bb##",
    "#wbbbb#bbbbbbwwwww##",
    ".#bbbbbbbbbbbbww###.",
    "..####bbbbbbbww#....",
    ".....#bbwwwbbb#.....",
    "....#b#######b#.....",
    "....##.......##.....",
    "....lllllllllll.....",
};
constexpr absl::string_view kShrubRows[] = {
    ".......ppppp........",
    ".....ppmmmggpp......",
    "...ppmmmgggglp.pp...",
    "..pmmmggbbgglppggp..",
    ".pmmggggbbgllgmmglp.",
    ".pmgbbggggllgggbblp.",
    "pgggbbglgggggggbbllp",
    "pgggggllgbbgglgglllp",
    "plgglllllbblllllllpp",
    "pllllbbllllllbbllplp",
    ".plplbblplllpbbplpp.",
    "..pppppppppppppppp..",
    "...llllllllllllll...",
};
constexpr absl::string_view kPineRows[] = {
    "........p........",
    ".......plp.......",
    ".......pgp.......",
    "......pglpp......",
    "......pglpp......",
    ".....pgllppp.....",
    "....pgglllppp....",
    "....ppplplppp....",
    ".....pgllppp.....",
    "....pggllppp.....",
    "...pggllllppp....",
    "..pgglllllpppp...",
    "..ppplplplppppp..",
    "....pgllllppp....",
    "...pgglllllppp...",
    "..pgglllllplppp..",
    ".pggllllllllpppp.",
    "pggllplllplplpppp",
    "pppppplplpppppppp",
    "..ppppppppppppp..",
    ".......ss#.......",
    "....lllss#lll....",
    ".....lllllll.....",
};
constexpr absl::string_view kBoulderRows[] = {
    "..........#######...........",
    "........##wwwhhhh##.........",
    ".......#wwhhhhhhhrr#........",
    "......#whhhhhhhhhrrr#.......",
    ".....#whhhhhhhhhrrrr#.......",
    ".....#hhhhhhrhhrrrrrr#......",
    "....#whhhhhrhhrrrrrrr#......",
    "....#hhhhhrhhhrrrrrrr####...",
    "...#hhhhhhhhhrrrrrrr#wwhh#..",
    ".###hhhhhhhhrrrrrrr#whhhrr#.",
    "#wh#hhhhhrrrrrrrrrr#hhhrrr#.",
    "#hhr#hrrrrrrrrrrrr#hhhrrrrr#",
    "#hrr#rrrrrrrrrrrrr#hrrrrrrr#",
    ".##########################.",
    "..lllllllllllllllllllllllll.",
};
constexpr absl::string_view kStoneRows[] = {
    "....######............",
    "..##wwhhhh##..........",
    ".#wwhhhhhhrr#.........",
    ".#hhhhhhhrrr#...####..",
    "#hhhhhhhrrrrr#.#wwhr#.",
    "#hhhrrrrrrrrr##whhrrr#",
    "#rrrrrrrrrrrr##hrrrrr#",
    ".############..######.",
    "..llllllllllll..llllll",
};
constexpr absl::string_view kTuftRows[] = {
    "..m..",
    "p.l.p",
    ".plp.",
};
constexpr absl::string_view kDaisyRows[] = {
    ".w.....",
    "wyw..w.",
    ".w..wyw",
    ".p...w.",
    ".....p.",
};
constexpr absl::string_view kPoppyRows[] = {
    "....yy",
    "bb..yy",
    "bb..p.",
    ".p....",
};
constexpr absl::string_view kLilyRows[] = {
    "..gww...",
    ".gmwyw..",
    "gmmm.ggg",
    ".gggggg.",
};
constexpr absl::string_view kSmallRipple[] = {
    ".............",
    "......w......",
    ".....www.....",
    ".............",
    ".............",
};
constexpr absl::string_view kMiddleRipple[] = {
    ".............",
    ".....www.....",
    "...ww...ww...",
    ".....www.....",
    ".............",
};
constexpr absl::string_view kLargeRipple[] = {
    "....ii.ii....",
    ".ii.......ii.",
    "i...........i",
    ".ii.......ii.",
    "....ii.ii....",
};
// clang-format on

}  // namespace

Color FigureColor(char letter) {
  constexpr absl::string_view kLetters = "#ysrwihmglpb";
  constexpr Color kColors[] = {kInk,  kSun,    kSoil,  kRidge, kSnow, kMist,
                               kHaze, kMeadow, kGrass, kLeaf,  kPine, kBerry};
  const size_t found = kLetters.find(letter);
  return found == absl::string_view::npos ? kClear : kColors[found];
}

constexpr Figure kSheep[2] = {kSheepStanding, kSheepStepping};
constexpr Figure kFox[2] = {kFoxStanding, kFoxStepping};
constexpr Figure kShrub = kShrubRows;
constexpr Figure kPineTree = kPineRows;
constexpr Figure kBoulder = kBoulderRows;
constexpr Figure kStones = kStoneRows;
constexpr Figure kTuft = kTuftRows;
constexpr Figure kFlowers[2] = {kDaisyRows, kPoppyRows};
constexpr Figure kLily = kLilyRows;
constexpr Figure kRipples[3] = {kSmallRipple, kMiddleRipple, kLargeRipple};

}  // namespace frameproof::valley
