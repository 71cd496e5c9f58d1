#pragma once

#include <vector>

#include "renderer/pixels/canvas.h"
#include "renderer/world/valley.h"
#include "renderer/world/valley_art.h"

namespace frameproof {

// Each goes on a layer of its own, in this order.
enum class ValleyPart : uint8_t { kSky, kMountains, kTerrain, kWater, kCreatures };

// Whether it is the same at every tick.
constexpr bool IsStill(ValleyPart part) { return part < ValleyPart::kWater; }

// Draws what is in a canvas's clip. The land runs on past the cells, as forest.
class ValleyPainter {
 public:
  // World coordinates of the horizon, and of cell (0, 0)'s top left.
  static constexpr Coord kHorizon = 70;
  static constexpr Point kFirstCell{8, 80};

  // World point (0, 0) lands at `origin` on the canvas. `walkers` is scratch space.
  ValleyPainter(const ValleyArt& art, const Valley& valley, int64_t tick, Point origin,
                Canvas& canvas, std::vector<Valley::Stride>& walkers);

  // Holds all that the part draws, in world coordinates.
  static Rect ExtentOf(ValleyPart part, const ValleyArt& art, const Valley& valley);

  void Draw(ValleyPart part);

 private:
  void DrawSky();
  void DrawMountains();
  void DrawTerrain();
  void DrawTrees();
  void DrawWater();
  void DrawCreatures();

  // Calls visit(cell, its top left) for each cell of `among` within `margin` pixels of the clip.
  template <typename Visit>
  void ForCells(Coord margin, const Rect& among, Visit visit) const;
  // Calls visit(slot, its left edge) for each slot of `width` whose picture can reach the clip.
  template <typename Visit>
  void ForSlots(Coord width, Coord reach, Visit visit) const;
  template <typename Has>
  void DrawPatches(const std::array<Rect, 16>& patches, Has has);

  uint32_t Chance(Point cell, int purpose) const;
  void Put(const Rect& source, Point at, bool flip = false, Opacity opacity = Opacity::kKeyed);
  // Puts the middle of a figure's base at `feet`.
  void Stand(const Rect& source, Point feet, bool flip = false);

  const ValleyArt& art_;
  const Valley& valley_;
  int64_t tick_;
  Point origin_;
  Canvas& canvas_;
  std::vector<Valley::Stride>& walkers_;
  // The clip, in world coordinates.
  Rect visible_;
};

}  // namespace frameproof
