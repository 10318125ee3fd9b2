// Writes the fuzzers' first inputs into the folder that it is given: sound files, and seeded damage to them.
#include <filesystem>
#include <fstream>
#include <random>

#include "fuzz/model_recipe.h"
#include "nn/pack.h"
#include "support/checksums.h"
#include "support/gallery_files.h"

namespace familiar {
namespace {

constexpr int kInputsOfEachKind = 100;

void save(const std::filesystem::path& path, const Bytes& bytes) {
  std::filesystem::create_directories(path.parent_path());
  std::ofstream file(path, std::ios::binary);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
}

void make_corpus(const std::filesystem::path& folder) {
  std::mt19937 random(1);
  const auto damaged = [&](Bytes bytes) {
    bytes[random() % bytes.size()] = random();
    return bytes;
  };
  const Bytes gallery = without_checksum(gallery::tiny_file(gallery::tiny_people()));
  save(folder / "gallery/sound", gallery);
  for (int index = 0; index < kInputsOfEachKind; ++index) {
    const std::string number = std::to_string(index);
    save(folder / "gallery" / ("damaged-" + number), damaged(gallery));

    Bytes recipe(96);
    for (std::uint8_t& byte : recipe) byte = random();
    save(folder / "pack" / ("recipe-" + number), recipe);
    const Bytes pack = without_checksum(nn::write_pack(nn::model_from(recipe)));
    save(folder / "pack" / ("pack-" + number), index % 2 == 0 ? pack : damaged(pack));
  }
}

}  // namespace
}  // namespace familiar

// NOLINTNEXTLINE(bugprone-exception-escape)
int main(int count, char** arguments) {
  if (count != 2) return 1;
  familiar::make_corpus(arguments[1]);
}
