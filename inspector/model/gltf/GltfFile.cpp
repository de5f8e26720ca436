#include "inspector/model/gltf/GltfFile.h"

#include "inspector/model/gltf/GltfChecks.h"
#include "inspector/model/gltf/ModelLimits.h"
#include "protocol/base/Text.h"

#include <QtEndian>
#include <fmt/format.h>
#include <stb/stb_image.h>

#include <fstream>

namespace walkerscope::ui {
namespace {

/// Keeps the bytes of an image from a data URI, so that only the images in use are decoded.
bool keepEncodedImage(tinygltf::Image* image, int, std::string*, std::string*, int, int, const unsigned char* bytes,
                      int size, void*)
{
    if (image->bufferView < 0)
        image->image.assign(bytes, bytes + size);
    return true;
}

template <typename Integer>
float componentOf(const unsigned char* at, bool isNormalised)
{
    const auto value = static_cast<float>(qFromLittleEndian<Integer>(at));
    return isNormalised ? std::max(value / static_cast<float>(std::numeric_limits<Integer>::max()), -1.0F) : value;
}

/// How the elements of an accessor are stored.
struct ElementLayout {
    int type;
    int components = 1;
    bool isNormalised = false;
    std::size_t stride = 0; ///< 0 if the elements are packed.

    float componentAt(const unsigned char* at) const
    {
        switch (type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE: return componentOf<qint8>(at, isNormalised);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return componentOf<quint8>(at, isNormalised);
        case TINYGLTF_COMPONENT_TYPE_SHORT: return componentOf<qint16>(at, isNormalised);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return componentOf<quint16>(at, isNormalised);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return componentOf<quint32>(at, isNormalised);
        default: return qFromLittleEndian<float>(at);
        }
    }

    /// Returns the first `width` components of `count` elements. A float holds every index within the limits exactly.
    std::vector<float> read(std::span<const unsigned char> bytes, std::size_t count, int width) const
    {
        const int size = tinygltf::GetComponentSizeInBytes(type);
        if (size < 1 || size > 4)
            throw Error("an accessor has an unknown component type");
        const std::size_t packed = static_cast<std::size_t>(size) * components;
        const std::size_t step = stride == 0 ? packed : stride;
        if (count > 0 && (count - 1) * step + packed > bytes.size())
            throw Error("an accessor reaches past the end of its data");
        std::vector<float> numbers(count * width);
        for (std::size_t i = 0; i < numbers.size(); ++i)
            numbers[i] = componentAt(bytes.data() + i / width * step + i % width * size);
        return numbers;
    }
};

std::string tooLargeText()
{
    return fmt::format("it is over the limit of {} MiB", modelLimits::bytes >> 20);
}

QImage decodeTexture(std::span<const unsigned char> bytes, int index)
{
    const int size = static_cast<int>(bytes.size());
    int width = 0;
    int height = 0;
    int channels = 0;
    if (stbi_info_from_memory(bytes.data(), size, &width, &height, &channels) == 0)
        throw Error(fmt::format("image {} is not a readable PNG or JPEG", index));
    if (std::max(width, height) > modelLimits::textureSide)
        throw Error(fmt::format("image {} has {} x {} pixels, over the limit of {} a side", index, width, height,
                                modelLimits::textureSide));
    stbi_uc* pixels = stbi_load_from_memory(bytes.data(), size, &width, &height, &channels, STBI_rgb_alpha);
    if (!pixels)
        throw Error(fmt::format("image {} is damaged or cut short", index));
    const QImage image(pixels, width, height, QImage::Format_RGBA8888, stbi_image_free, pixels);
    return image.scaled(image.size().boundedTo({modelLimits::keptTextureSide, modelLimits::keptTextureSide}),
                        Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

} // namespace

std::string readModelFile(const Path& path, std::size_t mostBytes)
{
    std::error_code error;
    const std::uintmax_t size = is_regular_file(path, error) ? file_size(path, error) : 0;
    const std::string name = inQuotes(path.filename().string());
    if (error || !is_regular_file(path, error))
        throw Error(name + " is missing or is not a file");
    if (size > mostBytes)
        throw Error(tooLargeText());
    std::string bytes(size, '\0');
    std::ifstream file(static_cast<const std::filesystem::path&>(path), std::ios::binary);
    if (!file.read(bytes.data(), std::ssize(bytes)))
        throw Error(name + " cannot be read");
    return bytes;
}

GltfFile::GltfFile(const std::string& bytes, std::optional<Path> folder)
    : m_folder(std::move(folder)), m_bytesLeft(modelLimits::bytes - bytes.size())
{
    if (bytes.size() > modelLimits::bytes)
        throw Error(tooLargeText());
    checkGltf(bytes);
    const auto read = [](std::vector<unsigned char>* out, std::string*, const std::string& name, void* self) {
        const std::string data = static_cast<GltfFile*>(self)->readNeighbour(name);
        out->assign(data.begin(), data.end());
        return true;
    };
    tinygltf::TinyGLTF parser;
    parser.SetImageLoader(keepEncodedImage, nullptr);
    parser.SetFsCallbacks({[](const std::string&, void*) { return true; },
                           [](const std::string& name, void*) { return name; }, read, nullptr, this});
    std::string error;
    std::string warning;
    const auto size = static_cast<unsigned>(bytes.size());
    const bool parsed = isGlb(bytes)
                            ? parser.LoadBinaryFromMemory(&m_content, &error, &warning,
                                                          reinterpret_cast<const unsigned char*>(bytes.data()), size)
                            : parser.LoadASCIIFromString(&m_content, &error, &warning, bytes.data(), size, "");
    constexpr std::size_t longestCause = 160;
    if (!parsed)
        throw Error("it is malformed or cut short (" + error.substr(0, std::min(error.find('\n'), longestCause)) + ')');
}

std::string GltfFile::readNeighbour(const std::string& name)
{
    if (!m_folder)
        throw Error("it uses another file, and a model in a bundle must be a single file");
    requireInsideFolder(name);
    // A link may lead out of the folder too.
    std::error_code error;
    const Path folder = canonical(*m_folder, error);
    const Path path = weakly_canonical(folder / name, error);
    if (folder.empty() || path.empty())
        throw Error(inQuotes(Path(name).filename().string()) + " cannot be read");
    requireInsideFolder(path.lexically_relative(folder).generic_string());
    std::string bytes = readModelFile(path, m_bytesLeft);
    m_bytesLeft -= bytes.size();
    return bytes;
}

std::span<const unsigned char> GltfFile::viewBytes(int view, std::size_t offset) const
{
    const tinygltf::BufferView& range = gltfItem(m_content.bufferViews, view, "buffer view");
    const std::span data(gltfItem(m_content.buffers, range.buffer, "buffer").data);
    if (range.byteOffset > data.size() || range.byteLength > data.size() - range.byteOffset ||
        offset > range.byteLength)
        throw Error(fmt::format("buffer view {} reaches past the end of its data", view));
    return data.subspan(range.byteOffset + offset, range.byteLength - offset);
}

std::vector<float> GltfFile::numbers(int accessor, int width) const
{
    const tinygltf::Accessor& source = gltfItem(m_content.accessors, accessor, "accessor");
    if (source.count > modelLimits::vertices)
        throw Error(fmt::format("it has more than the limit of {} triangles", modelLimits::triangles));
    const ElementLayout packed{source.componentType, tinygltf::GetNumComponentsInType(source.type), source.normalized};
    if (packed.components < width)
        throw Error(fmt::format("accessor {} has the wrong type", accessor));
    std::vector<float> all(source.count * width);
    if (source.bufferView >= 0) {
        ElementLayout layout = packed;
        layout.stride = gltfItem(m_content.bufferViews, source.bufferView, "buffer view").byteStride;
        all = layout.read(viewBytes(source.bufferView, source.byteOffset), source.count, width);
    }
    if (!source.sparse.isSparse)
        return all;
    const auto& [count, isSparse, indices, values] = source.sparse;
    const std::size_t replaced = std::min<std::size_t>(count, source.count);
    const std::vector<float> elements =
        ElementLayout{indices.componentType}.read(viewBytes(indices.bufferView, indices.byteOffset), replaced, 1);
    const std::vector<float> others = packed.read(viewBytes(values.bufferView, values.byteOffset), replaced, width);
    for (std::size_t i = 0; i < replaced; ++i) {
        const bool exists = elements[i] >= 0 && elements[i] < static_cast<float>(source.count);
        if (!exists)
            throw Error(fmt::format("accessor {} replaces an element that it does not have", accessor));
        std::copy_n(&others[i * width], width, &all[static_cast<std::size_t>(elements[i]) * width]);
    }
    return all;
}

QImage GltfFile::image(int index)
{
    const tinygltf::Image& source = gltfItem(m_content.images, index, "image");
    if (source.bufferView >= 0)
        return decodeTexture(viewBytes(source.bufferView, 0), index);
    if (!source.image.empty())
        return decodeTexture(source.image, index);
    const std::string bytes = readNeighbour(fileNameOfUri(source.uri));
    return decodeTexture({reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()}, index);
}

} // namespace walkerscope::ui
