#include "renderer/scene/glyph_recipe.h"

#include <cmath>
#include <map>
#include <tuple>

#include "renderer/base/unicode.h"

namespace frameproof {

using Message = pb::GlyphBuffer;

class GlyphRecipeReader {
 public:
  GlyphRecipeReader(const CellFont& font, Images& images, OpContext& context)
      : font_(font), images_(images), context_(context) {}

  absl::StatusOr<GlyphRecipe> ReadOuter(const Message& message) {
    ASSIGN_OR_RETURN(GlyphRecipe recipe, Read(message));
    for (auto& [id, picture] : pictures_) recipe.blank_.SetPicture(id, std::move(picture));
    return recipe;
  }

 private:
  using Step = GlyphRecipe::Step;

  absl::StatusOr<GlyphRecipe> Read(const Message& message) {
    GlyphRecipe recipe;
    recipe.font_ = &font_;
    const Size grid =
        message.has_grid() ? Size{message.grid().width(), message.grid().height()} : Size{50, 15};
    const Size cell = message.has_cell() ? Size{message.cell().width(), message.cell().height()}
                                         : font_.cell_size();
    RETURN_IF_ERROR(CheckRange("grid",
                               context_.cells += std::abs(grid.area()) + message.draw_size(), 0,
                               limits::kGlyphCells));
    RETURN_IF_ERROR(CheckRange("draw", message.draw_size(), 0, limits::kOperations));
    ASSIGN_OR_RETURN(recipe.blank_, AtField("grid", GlyphBuffer::Create(grid, cell)));
    ASSIGN_OR_RETURN(const Cell base, ReadStyle(message, {}));
    recipe.blank_.Fill(Rect::Of(grid), base);

    for (int i = 0; i < message.lines_size(); ++i) {
      ASSIGN_OR_RETURN(recipe.steps_.emplace_back(),
                       AtField(Item("lines", i), ReadPrint(message.lines(i), {0, i}, base)));
    }
    if (message.has_backdrop())
      RETURN_IF_ERROR(In("backdrop", ReadBackdrop(message.backdrop(), recipe)));
    for (int i = 0; i < message.draw_size(); ++i) {
      ASSIGN_OR_RETURN(recipe.steps_.emplace_back(),
                       In(Item("draw", i), ReadStep(message.draw(i), base)));
    }
    for (const Step& step : recipe.steps_) {
      const auto* print = std::get_if<GlyphRecipe::Print>(&step);
      recipe.depends_on_view_ |= print != nullptr && !print->variables.empty();
    }
    return recipe;
  }

  absl::StatusOr<Color> ReadColor(absl::string_view field, const std::string& name,
                                  Color otherwise) const {
    if (name.empty()) return otherwise;
    return AtField(field, context_.assets.FindColor(name));
  }

  template <typename Styled>
  absl::StatusOr<Cell> ReadStyle(const Styled& message, Cell base) const {
    ASSIGN_OR_RETURN(base.fg, ReadColor("fg", message.fg(), base.fg));
    ASSIGN_OR_RETURN(base.bg, ReadColor("bg", message.bg(), base.bg));
    base.see_through = message.see_through() || (base.see_through && message.bg().empty());
    return base;
  }

  absl::StatusOr<Step> ReadPrint(const std::string& text, Point at, const Cell& style) {
    RETURN_IF_ERROR(SpendText(std::ssize(text), context_.text_bytes));
    GlyphRecipe::Print print{.at = at, .style = style};
    ASSIGN_OR_RETURN(print.words, TextTemplate::Parse(text));
    for (const TextTemplate::Field& field : print.words.fields()) {
      print.variables.push_back(context_.variables->Number(field.name));
    }
    return print;
  }

  absl::Status ReadBackdrop(const Message::Backdrop& message, GlyphRecipe& outer) {
    ASSIGN_OR_RETURN(const Rect window, In("window", ReadRect(message.window())));
    if (window.empty()) return InvalidField("window", "it needs a width and a height");
    for (const double origin : {message.origin_x(), message.origin_y()}) {
      if (!(std::abs(origin) <= limits::kCoordinate))
        return InvalidField("origin_x", "the origin is past the limit of +-2^30");
    }
    if (message.scene().has_backdrop() || !message.scene().font().empty()) {
      return InvalidField("scene",
                          "a backdrop has the outer buffer's font, and no backdrop of its own");
    }
    ASSIGN_OR_RETURN(const GlyphRecipe recipe, In("scene", Read(message.scene())));
    if (recipe.depends_on_view())
      return InvalidField("scene", "a backdrop's text has no fields; write {{ for a plain brace");
    FrameState no_view;
    FrameState::FilledBuffer scene;
    RETURN_IF_ERROR(AtField("scene", recipe.Fill(no_view, scene)));
    if (!scene.cut_off.empty()) outer.backdrop_cut_off_ = outer.blank_.PixelsOf(window);
    outer.blank_.SetBackdrop(*std::move(scene.buffer), window, message.zoom(), message.origin_x(),
                             message.origin_y());
    outer.steps_.emplace_back(
        GlyphRecipe::OpenWindow{Intersection(window, Rect::Of(outer.blank_.grid()))});
    outer.depends_on_view_ = outer.follows_camera_ = message.follows_camera();
    return absl::OkStatus();
  }

  absl::StatusOr<Step> ReadStep(const Message::Step& step, const Cell& base) {
    const ItemLayer layer = step.over() ? ItemLayer::kOver : ItemLayer::kUnder;
    switch (step.kind_case()) {
      case Message::Step::kPrint: {
        ASSIGN_OR_RETURN(const Point at, In("print", ReadPoint(step.print())));
        ASSIGN_OR_RETURN(const Cell style, In("print", ReadStyle(step.print(), base)));
        return AtField("print.text", ReadPrint(step.print().text(), at, style));
      }
      case Message::Step::kFill:
        return In("fill", ReadFill(step.fill(), base));
      case Message::Step::kCopy: {
        ASSIGN_OR_RETURN(const Rect cells, In("copy.cells", ReadRect(step.copy().cells())));
        ASSIGN_OR_RETURN(const Point to, In("copy.to", ReadPoint(step.copy().to())));
        return GlyphRecipe::CopyCells{cells, to};
      }
      case Message::Step::kRect: {
        if (step.rect().hollow())
          return InvalidField("rect.hollow", "a glyph buffer's rectangles are solid");
        ASSIGN_OR_RETURN(const Rect area, In("rect", ReadRect(step.rect())));
        ASSIGN_OR_RETURN(const Color color, ReadColor("rect.color", step.rect().color(), base.fg));
        return GlyphItem{layer, area, RectangleItem{color}};
      }
      case Message::Step::kSprite:
        return In("sprite", ReadSprite(step.sprite(), layer, base));
      case Message::Step::kPicture:
        return In("picture", ReadPicture(step.picture(), layer));
      case Message::Step::KIND_NOT_SET:
        break;
    }
    return InvalidField("kind", "the step is empty");
  }

  absl::StatusOr<Step> ReadFill(const Message::Fill& fill, const Cell& base) const {
    ASSIGN_OR_RETURN(const Rect cells, In("cells", ReadRect(fill.cells())));
    ASSIGN_OR_RETURN(Cell cell, ReadStyle(fill, base));
    absl::string_view character = fill.character();
    if (!character.empty()) cell.character = TakeCodePoint(character);
    if (!character.empty()) return InvalidField("character", "give just one");
    return GlyphRecipe::FillCells{cells, cell};
  }

  // What sprites and pictures have in common.
  struct Placement {
    const Surface<Color>* pixels;
    PictureItem item;
    Rect clip = kEverywhere;
  };

  absl::StatusOr<Placement> ReadPlacement(const Message::Picture& message, Size source_size) const {
    ASSIGN_OR_RETURN(const NamedSheet* sheet,
                     AtField("sheet", context_.assets.FindSheet(message.sheet())));
    ASSIGN_OR_RETURN(Point at, ReadPoint(message));
    Placement placement{&sheet->sheet.colors};
    PictureItem& item = placement.item;
    if (source_size != Size{}) {
      ASSIGN_OR_RETURN(item.source, message.has_source() ? In("source", ReadRect(message.source()))
                                                         : Rect::Of(source_size));
    } else {
      ASSIGN_OR_RETURN(const SpriteFrame frame, sheet->PartOf(message));
      item.source = frame.source;
      at = at + frame.offset;
    }
    ASSIGN_OR_RETURN(const Size size, message.has_size() ? In("size", ReadSize(message.size(), 1,
                                                                               limits::kCoordinate))
                                                         : item.source.size());
    item.dest = Rect::Of(at, size);
    if (message.has_clip()) {
      ASSIGN_OR_RETURN(placement.clip, In("clip", ReadRect(message.clip())));
    }
    RETURN_IF_ERROR(CheckRange("brightness", message.brightness(), 0, 255));
    if (message.has_brightness()) item.brightness = message.brightness();
    return placement;
  }

  // Gives each use of a sheet one id, and says whether it is new.
  std::pair<uint32_t, bool> IdOf(const Surface<Color>* pixels, bool as_sprite, Size source_size) {
    const auto [entry, is_new] =
        ids_.try_emplace({pixels, as_sprite, source_size.width, source_size.height}, ids_.size());
    if (is_new) context_.cells += pixels->size().area() / 64;
    return {entry->second, is_new};
  }

  absl::StatusOr<Step> ReadPicture(const Message::Picture& message, ItemLayer layer) {
    ASSIGN_OR_RETURN(Placement placement, ReadPlacement(message, {}));
    const Surface<Color>& pixels = *placement.pixels;
    const auto [id, is_new] = IdOf(&pixels, false, {});
    RETURN_IF_ERROR(CheckRange("sheet", context_.cells, 0, limits::kGlyphCells));
    if (is_new) {
      ASSIGN_OR_RETURN(
          PaintedPicture picture,
          AtField("sheet", PaintedPicture::FromColors(
                               pixels.size(), {pixels.Row(0), pixels.Row(pixels.height())})));
      pictures_.emplace(id, std::move(picture));
    }
    placement.item.picture = id;
    return GlyphItem{layer, placement.clip, placement.item};
  }

  absl::StatusOr<Step> ReadSprite(const Message::Sprite& message, ItemLayer layer,
                                  const Cell& base) {
    ASSIGN_OR_RETURN(
        const Size source_size,
        In("source_size",
           ReadSize(message.source_size(), message.has_source_size() ? 1 : 0, limits::kImageSide)));
    ASSIGN_OR_RETURN(const Placement placement,
                     In("picture", ReadPlacement(message.picture(), source_size)));
    const auto [id, is_new] = IdOf(placement.pixels, true, source_size);
    RETURN_IF_ERROR(CheckRange("picture", context_.cells, 0, limits::kGlyphCells));
    if (is_new) {
      ASSIGN_OR_RETURN(OneBitImage image,
                       AtField("picture", OneBitImage::FromColors(*placement.pixels, source_size)));
      images_.Set(id, std::move(image));
    }
    RETURN_IF_ERROR(CheckRange("opacity", message.opacity(), 0, 255));
    RETURN_IF_ERROR(CheckRange("paint", message.paint(), 0, Message::Sprite::DIMMED));
    SpriteItem sprite{
        .image = id,
        .source = placement.item.source,
        .dest = placement.item.dest,
        .flip_x = message.flip_x(),
        .flip_y = message.flip_y(),
        .opacity = static_cast<uint8_t>(message.has_opacity() ? message.opacity() : 255),
        .brightness = placement.item.brightness,
        .paint = static_cast<SpritePaint>(std::max<int>(message.paint(), 1) - 1)};
    ASSIGN_OR_RETURN(sprite.color, ReadColor("color", message.color(), base.fg));
    return GlyphItem{layer, placement.clip, sprite};
  }

  const CellFont& font_;
  Images& images_;
  OpContext& context_;
  std::map<std::tuple<const Surface<Color>*, bool, Coord, Coord>, uint32_t> ids_;
  // A backdrop's pictures go in the outer buffer's table.
  std::map<uint32_t, PaintedPicture> pictures_;
};

absl::StatusOr<GlyphRecipe> GlyphRecipe::Read(const Message& message, const CellFont& font,
                                              Images& images, OpContext& context) {
  return GlyphRecipeReader(font, images, context).ReadOuter(message);
}

namespace {

void AddItem(const GlyphItem& item, GlyphBuffer& buffer) {
  if (const auto* sprite = std::get_if<SpriteItem>(&item.shape))
    return buffer.AddSprite(item.layer, *sprite, item.clip);
  if (const auto* picture = std::get_if<PictureItem>(&item.shape))
    return buffer.AddPicture(item.layer, *picture, item.clip);
  buffer.AddRectangle(item.layer, item.clip, std::get<RectangleItem>(item.shape).color);
}

// Returns the cells that the text takes, trailing spaces aside, inside the buffer or not.
Rect PrintLines(absl::string_view text, Point at, const Cell& style, const CellFont& font,
                GlyphBuffer& buffer) {
  Rect taken;
  for (size_t end = 0; end != absl::string_view::npos;
       text.remove_prefix(std::min(text.size(), end + 1)), ++at.y) {
    end = text.find('\n');
    const absl::string_view line = text.substr(0, end);
    const auto blanks = static_cast<Coord>(line.size() - (line.find_last_not_of(' ') + 1));
    taken = Union(taken, Rect::Between(at.x, at.y, buffer.Print(at, line, style, &font).x - blanks,
                                       at.y + 1));
  }
  return taken;
}

}  // namespace

absl::Status GlyphRecipe::Fill(FrameState& state, FrameState::FilledBuffer& out) const {
  GlyphBuffer& buffer = *(out.buffer = blank_);
  out.written.clear();
  out.cut_off = backdrop_cut_off_;
  if (follows_camera_) buffer.PanBackdrop(state.view.camera);
  for (const Step& step : steps_) {
    if (const auto* print = std::get_if<Print>(&step)) {
      print->words.Fill(
          [&](size_t field) -> absl::string_view { return state.values[print->variables[field]]; },
          state.filling);
      RETURN_IF_ERROR(SpendText(std::ssize(state.filling), state.text_bytes));
      const Rect cells = PrintLines(state.filling, print->at, print->style, *font_, buffer);
      out.written.push_back({buffer.PixelsOf(cells), true, !print->variables.empty()});
      if (!cells.empty() && !Rect::Of(buffer.grid()).Contains(cells))
        out.cut_off = Union(out.cut_off, buffer.PixelsOf(cells));
    } else if (const auto* fill = std::get_if<FillCells>(&step)) {
      buffer.Fill(fill->cells, fill->cell);
      out.written.push_back({buffer.PixelsOf(fill->cells)});
    } else if (const auto* copy = std::get_if<CopyCells>(&step)) {
      buffer.Blit(buffer, copy->cells, copy->to);
      out.written.push_back({buffer.PixelsOf(Rect::Of(copy->to, copy->cells.size()))});
    } else if (const auto* window = std::get_if<OpenWindow>(&step)) {
      for (Coord i = 0; i < window->cells.size().area(); ++i) {
        const Point at =
            window->cells.origin() + Point{i % window->cells.width, i / window->cells.width};
        if (buffer.At(at).character == ' ') buffer.Set(at, {.see_through = true});
      }
    } else {
      AddItem(std::get<GlyphItem>(step), buffer);
    }
  }
  return absl::OkStatus();
}

}  // namespace frameproof
