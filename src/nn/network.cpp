// Loads a pack into a program, on an engine that has passed the known-answer check.
#include "nn/network.h"

#include "nn/known_answer.h"
#include "nn/pack.h"
#include "nn/program.h"

namespace familiar::nn {

struct Network::State {
  std::string identity;
  int input_side;
  Program program;
};

Network::Network(ByteView pack) {
  static const Products products = fastest_products();
  static const std::uint32_t hash = known_answer_hash(products);
  check_known_answer(products, hash);
  const Model model = read_pack(pack);
  state_ = std::make_unique<State>(model.identity, model.input_side, Program(model, products));
}

Network::Network(Network&&) noexcept = default;
Network& Network::operator=(Network&&) noexcept = default;
Network::~Network() = default;

const std::string& Network::identity() const { return state_->identity; }
int Network::input_side() const { return state_->input_side; }
std::span<std::uint8_t> Network::input() { return state_->program.input(); }
void Network::run() { state_->program.run(); }
int Network::output_count() const { return static_cast<int>(state_->program.outputs().size()); }
std::span<const float> Network::output(int index) const { return state_->program.outputs()[index]; }

}  // namespace familiar::nn
