#pragma once

#include "protocol/base/Error.h"
#include "protocol/base/Path.h"

#include <QImage>
#include <tiny_gltf.h>

#include <optional>
#include <span>

namespace walkerscope::ui {

/// Returns the item that a glTF file refers to by its index. Throws Error if there is none.
template <typename Item>
const Item& gltfItem(const std::vector<Item>& items, int index, const std::string& what)
{
    if (index < 0 || index >= std::ssize(items))
        throw Error("it refers to " + what + ' ' + std::to_string(index) + ", which it does not have");
    return items[index];
}

/// Reads a file of a model. Throws Error if it is missing or has more than `mostBytes`.
std::string readModelFile(const Path& path, std::size_t mostBytes);

/// A parsed .gltf or .glb file, with checked access to its data. The file is not trusted: every function throws Error
/// for what is malformed or past a limit, and no message names a folder.
class GltfFile {
public:
    /// The file may use other files in and below `folder`, and none if there is no folder.
    GltfFile(const std::string& bytes, std::optional<Path> folder);

    const tinygltf::Model& content() const { return m_content; }
    /// Returns `width` numbers for each element of an accessor, and leaves out any further components.
    std::vector<float> numbers(int accessor, int width) const;
    QImage image(int index);

private:
    std::string readNeighbour(const std::string& name);
    /// Returns the bytes of a buffer view from `offset` on.
    std::span<const unsigned char> viewBytes(int view, std::size_t offset) const;

    std::optional<Path> m_folder;
    std::size_t m_bytesLeft;
    tinygltf::Model m_content;
};

} // namespace walkerscope::ui
