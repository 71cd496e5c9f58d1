#include "renderer/scene/valley_layers.h"

namespace frameproof {

google::protobuf::RepeatedPtrField<pb::Layer> ValleyLayers() {
  google::protobuf::RepeatedPtrField<pb::Layer> layers;
  const auto add = [&](const char* name, pb::Op::WorldPart part, double parallax) {
    pb::Layer& layer = *layers.Add();
    layer.set_name(name);
    layer.mutable_parallax()->set_x(parallax);
    if (part == pb::Op::SKY) layer.add_ops()->set_fill("sky");
    layer.add_ops()->set_world(part);
  };
  add("sky", pb::Op::SKY, 0.125);
  add("mountains", pb::Op::MOUNTAINS, 0.375);
  add("terrain", pb::Op::TERRAIN, 1);
  add("water", pb::Op::WATER, 1);
  add("creatures", pb::Op::CREATURES, 1);

  pb::Layer& readout = *layers.Add();
  readout.set_name("readout");
  readout.set_space(pb::Layer::SCREEN);
  for (const char* line : {"TICK {tick:>5}", "WATER {water:>4}", "POP {population:>6}"}) {
    pb::Text& text = *readout.add_ops()->mutable_text();
    text.set_text(line);
    text.set_x(4);
    text.set_y(4 + 10 * (readout.ops_size() - 1));
    text.set_color("cream");
    text.set_outline("ink");
  }
  return layers;
}

}  // namespace frameproof
