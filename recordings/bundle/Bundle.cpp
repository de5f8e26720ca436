#include "recordings/bundle/Bundle.h"

#include "protocol/base/Text.h"
#include "recordings/export/Json.h"
#include "recordings/format/Checksum.h"

#include <fmt/format.h>
#include <zip.h>

namespace walkerscope {
namespace {

using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;
using Source = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;

constexpr const char* formatName = "walkerscope-bundle";
constexpr std::size_t manifestLimit = std::size_t{4} << 20;

std::string checksumText(ByteView bytes)
{
    return fmt::format("{:016x}", checksum(bytes));
}

/// Opens a zip in memory. The source is kept, since a written zip is read back from it.
Archive openArchive(const Source& source, int flags, const std::string& name)
{
    zip_error_t error;
    zip_error_init(&error);
    Archive archive(zip_open_from_source(source.get(), flags, &error), zip_discard);
    const std::string cause = zip_error_strerror(&error);
    zip_error_fini(&error);
    if (!archive)
        throw Error(fmt::format("{} is not a complete zip file: {}", name, cause));
    zip_source_keep(source.get());
    return archive;
}

void addMember(zip_t* archive, const std::string& name, const Bytes& bytes)
{
    zip_source_t* source = zip_source_buffer(archive, bytes.data(), bytes.size(), 0);
    const zip_int64_t index = source ? zip_file_add(archive, name.c_str(), source, ZIP_FL_ENC_UTF_8) : -1;
    if (index < 0) {
        zip_source_free(source);
        throw Error(fmt::format("cannot add {} to the bundle: {}", name, zip_strerror(archive)));
    }
    // libzip's default lets everyone write to what is unpacked.
    constexpr zip_uint32_t plainFile = 0100644;
    zip_file_set_external_attributes(archive, index, 0, ZIP_OPSYS_UNIX, plainFile << 16);
    if (name == members::clip || name == members::screenshot)
        zip_set_file_compression(archive, index, ZIP_CM_STORE, 0);
}

struct Unpacked {
    Bytes bytes;
    bool intact = false;
};

/// Unpacks a member. The buffer grows while reading, since the size that a zip declares may be false.
Unpacked readMember(zip_t* archive, zip_uint64_t index, std::uint64_t size)
{
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive, index, 0), zip_fclose);
    Unpacked member;
    std::array<char, 65536> buffer{};
    while (file && !member.intact) {
        const zip_int64_t count = zip_fread(file.get(), buffer.data(), buffer.size());
        if (count < 0 || member.bytes.size() + count > size)
            break;
        member.bytes.append(buffer.data(), count);
        member.intact = count == 0;
    }
    return member;
}

/// Lists the members by name, without their folder, since unpacking a bundle and zipping its folder again puts them all
/// under that folder. Some Windows tools write the path with backslashes.
std::map<std::string, zip_stat_t> listMembers(zip_t* archive, const std::string& name)
{
    const zip_int64_t count = zip_get_num_entries(archive, 0);
    if (count > static_cast<zip_int64_t>(limits::bundleMembers))
        throw Error(fmt::format("{} has {} members, over the limit of {}", name, count, limits::bundleMembers));
    std::map<std::string, zip_stat_t> list;
    std::uint64_t total = 0;
    for (zip_int64_t i = 0; i < count; ++i) {
        zip_stat_t info;
        if (zip_stat_index(archive, i, 0, &info) != 0)
            continue;
        total += std::min(info.size, limits::bundleBytes + 1);
        if (total > limits::bundleBytes)
            throw Error(fmt::format("{} unpacks to more than the limit of {} MiB", name, limits::bundleBytes >> 20));
        const std::string_view path = info.name;
        list.emplace(path.substr(path.find_last_of("/\\") + 1), info);
    }
    return list;
}

Json readManifest(zip_t* archive, const std::map<std::string, zip_stat_t>& list, const std::string& name)
{
    const auto entry = list.find(members::manifest);
    if (entry == list.end())
        throw Error(fmt::format("{} is a zip, but not a Walkerscope bundle: {} is missing", name, members::manifest));
    const Unpacked text = readMember(archive, entry->second.index, manifestLimit);
    // The parser's time grows with the square of a list's length, and a comparison's stack with its depth.
    constexpr int deepestNesting = 8;
    constexpr int mostParts = 10'000;
    const auto checkSize = [&name, parts = 0](int depth, Json::parse_event_t, Json&) mutable {
        if (depth > deepestNesting || ++parts > mostParts)
            throw Error(fmt::format("{}: {} has too many parts", name, members::manifest));
        return true;
    };
    Json manifest = Json::parse(text.intact ? text.bytes : "", checkSize, false);
    if (!manifest.is_object() || manifest["format"] != formatName || !manifest["version"].is_number_integer() ||
        !manifest["members"].is_object())
        throw Error(fmt::format("{}: {} is damaged, or is not from a Walkerscope bundle", name, members::manifest));
    if (manifest["version"] > bundleFormatVersion)
        throw Error(fmt::format("{} has bundle version {}, newer than this Walkerscope's ({}); update Walkerscope",
                                name, manifest["version"].dump(), bundleFormatVersion));
    return manifest;
}

} // namespace

bool looksLikeBundle(const Storage& storage)
{
    const Bytes start = storage.read(0, 4);
    return start == "PK\x03\x04" || start == "PK\x05\x06";
}

void writeBundle(const Bundle& bundle, Sink& sink)
{
    Json manifest{{"format", formatName},
                  {"version", bundleFormatVersion},
                  {"build", validUtf8(bundle.build)},
                  {"title", validUtf8(bundle.title)},
                  {"note", validUtf8(bundle.note)},
                  {"members", Json::object()}};
    checkLength(bundle.members.size() + 1, limits::bundleMembers, "members");
    std::uint64_t total = 0;
    for (const auto& [name, bytes] : bundle.members) {
        manifest["members"][name] = {{"size", bytes.size()}, {"xxh3", checksumText(bytes)}};
        total += bytes.size();
    }
    const Bytes manifestText = manifest.dump(2) + '\n';
    if (total + manifestText.size() > limits::bundleBytes || manifestText.size() > manifestLimit)
        throw Error(
            fmt::format("the bundle would be over the limit of {} MiB; choose fewer ticks", limits::bundleBytes >> 20));

    const Source source(zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    Archive archive = openArchive(source, ZIP_TRUNCATE, "the new bundle");
    addMember(archive.get(), members::manifest, manifestText);
    for (const auto& [name, bytes] : bundle.members)
        addMember(archive.get(), name, bytes);
    if (zip_close(archive.get()) != 0)
        throw Error(fmt::format("cannot pack the bundle: {}", zip_strerror(archive.get())));
    std::ignore = archive.release();

    if (zip_source_open(source.get()) != 0)
        throw Error("cannot pack the bundle");
    std::array<char, 65536> buffer{};
    while (const zip_int64_t count = zip_source_read(source.get(), buffer.data(), buffer.size())) {
        if (count < 0)
            throw Error("cannot pack the bundle");
        sink.append({buffer.data(), static_cast<std::size_t>(count)});
    }
    sink.close();
}

Bundle readBundle(const Storage& storage, const std::string& name)
{
    if (!looksLikeBundle(storage))
        throw Error(fmt::format("{} is {}", name, storage.size() == 0 ? "empty" : "not a Walkerscope bundle (.zip)"));
    if (storage.size() > limits::bundleBytes + manifestLimit)
        throw Error(fmt::format("{} is over the limit of {} MiB", name, limits::bundleBytes >> 20));
    const Bytes packed = storage.read(0, storage.size());
    const Source source(zip_source_buffer_create(packed.data(), packed.size(), 0, nullptr), zip_source_free);
    const Archive archive = openArchive(source, ZIP_RDONLY, name);
    const auto list = listMembers(archive.get(), name);
    Json manifest = readManifest(archive.get(), list, name);

    const auto text = [&](const char* key) {
        return manifest[key].is_string() ? manifest[key].get<std::string>() : "";
    };
    Bundle bundle{text("title"), text("note"), text("build")};
    for (const auto& [member, info] : manifest["members"].items()) {
        const auto entry = list.find(member);
        if (entry == list.end()) {
            bundle.faults.push_back(inQuotes(member) + " is missing");
            continue;
        }
        auto [bytes, intact] = readMember(archive.get(), entry->second.index, entry->second.size);
        if (!intact)
            bundle.faults.push_back(inQuotes(member) + " is damaged");
        else if (!info.contains("xxh3") || info["xxh3"] != checksumText(bytes))
            bundle.faults.push_back(inQuotes(member) + " has been changed");
        // A recording has its own checksums, so the intact part of a damaged one can be trusted.
        if (intact || (member == members::clip && !bytes.empty()))
            bundle.members[member] = std::move(bytes);
    }
    return bundle;
}

Document openDocument(const Path& path, Recording::Validation validation, const Progress& progress)
{
    auto storage = openFile(path);
    Document document;
    if (looksLikeBundle(*storage)) {
        document.bundle = readBundle(*storage, path.string());
        auto clip = document.bundle->members.extract(members::clip);
        if (!clip)
            throw Error(fmt::format("{} cannot be opened: its {} is missing or damaged", path.string(), members::clip));
        storage = storageOf(std::move(clip.mapped()));
    }
    document.recording = std::make_unique<Recording>(storage, path.string(), validation, progress);
    return document;
}

} // namespace walkerscope
