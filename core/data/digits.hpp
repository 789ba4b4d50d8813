#pragma once

// MNIST, the handwritten digits of Y. LeCun, C. Cortes and C. Burges. The core does not hold them: its host supplies
// them in pieces, which are kept once they have been read.

#include "data/data_spec.hpp"

namespace mlp::digits {

inline constexpr Size kSide = 28, kPixels = kSide * kSide;
inline constexpr Size kTraining = 60'000, kTest = 10'000;
/// The pieces hold the training pictures in their order, and then the test pictures.
inline constexpr Size kPerPiece = 2000, kPieces = (kTraining + kTest) / kPerPiece;

inline constexpr Generator kKind{
    "digits", "Digits", "Handwritten digits from MNIST, as pictures of 28 by 28 pixels.", kPixels, 10, {0, 1}, nullptr};

/// Gives a piece's bytes: a label for each picture, then a bit for each pixel (the lowest first) that is set unless it
/// is 0, and then the values of those pixels. If the piece cannot be had, it throws a Refusal that says why.
using Source = std::vector<std::uint8_t> (*)(Size piece);
void set_source(Source source);

/// The pieces that hold the first so many training and test pictures.
std::vector<Size> pieces_for(Size training, Size test);

/// Those pictures, the test ones last.
std::shared_ptr<const Examples> first(Size training, Size test);

}  // namespace mlp::digits
