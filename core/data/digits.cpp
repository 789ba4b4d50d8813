#include "data/digits.hpp"

#include <algorithm>
#include <bit>

#include "base/refusal.hpp"

namespace mlp::digits {
namespace {

struct Piece {
  std::vector<std::uint8_t> labels, pixels;
};

struct Store {
  Source source = nullptr;
  std::array<Piece, kPieces> pieces;
};

Store& store() {
  static Store only;
  return only;
}

Piece decode(const std::vector<std::uint8_t>& bytes, Size index) {
  constexpr Size kMaskBytes = kPerPiece * kPixels / 8;
  const auto refuse = [&] { throw Refusal("data", text({"piece ", index + 1, " of the digits is damaged"})); };
  if (bytes.size() < kPerPiece + kMaskBytes) refuse();
  const std::span all(bytes);
  const auto labels = all.first(kPerPiece), masks = all.subspan(kPerPiece, kMaskBytes);
  const auto values = all.subspan(kPerPiece + kMaskBytes);
  Piece piece{{labels.begin(), labels.end()}, std::vector<std::uint8_t>(kPerPiece * kPixels)};
  Size used = 0;
  for (Size at = 0; at < kMaskBytes; ++at) {
    for (unsigned bits = masks[at]; bits != 0; bits &= bits - 1) {
      if (used == values.size()) refuse();
      piece.pixels[8 * at + static_cast<Size>(std::countr_zero(bits))] = values[used++];
    }
  }
  if (used != values.size() || std::ranges::max(labels) >= kKind.classes) refuse();
  return piece;
}

const Piece& piece_at(Size index) {
  Piece& piece = store().pieces[index];
  if (!piece.labels.empty()) return piece;
  if (store().source == nullptr) throw Refusal("data", "this program has not been given the digits");
  return piece = decode(store().source(index), index);
}

}  // namespace

void set_source(Source source) { store().source = source; }

std::vector<Size> pieces_for(Size training, Size test) {
  std::vector<Size> pieces;
  for (Size first = 0; first < training; first += kPerPiece) pieces.push_back(first / kPerPiece);
  for (Size first = 0; first < test; first += kPerPiece) pieces.push_back((kTraining + first) / kPerPiece);
  return pieces;
}

std::shared_ptr<const Examples> first(Size training, Size test) {
  auto examples = std::make_shared<Examples>(zero_table(0, kPixels));
  examples->pictures.per_unit = std::numeric_limits<std::uint8_t>::max();
  for (Size row = 0; row < training + test; ++row) {
    const Size picture = row < training ? row : kTraining + row - training;
    const Piece& piece = piece_at(picture / kPerPiece);
    examples->pictures.rows.push_back(&piece.pixels[picture % kPerPiece * kPixels]);
    examples->targets.push_back(piece.labels[picture % kPerPiece]);
  }
  return examples;
}

}  // namespace mlp::digits
