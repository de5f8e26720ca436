#include "recordings/store/OutputGuard.h"

#include "recordings/bundle/Bundle.h"
#include "recordings/format/Records.h"
#include "recordings/system/System.h"

#include <fmt/format.h>

namespace walkerscope {
namespace {

/// A writer that was killed may have left less than the magic.
bool isRecording(const Storage& file)
{
    return recordingMagic.starts_with(file.read(0, recordingMagic.size()));
}

/// Reads the whole file, since any other zip starts with the same bytes as a bundle.
bool isBundle(const Storage& file)
try {
    readBundle(file, "");
    return true;
} catch (const Error&) {
    return false;
}

/// Describes the file if it must not be replaced. Returns an empty string if it may be.
std::string objectionTo(const Storage& file, OutputKind kind)
{
    if (kind == OutputKind::Recording)
        return isRecording(file) ? "" : "a file that is not a recording";
    if (kind == OutputKind::Bundle)
        return isBundle(file) ? "" : "a file that is not a bundle";
    if (isRecording(file))
        return "a recording";
    return looksLikeBundle(file) ? "a bundle or other zip file" : "";
}

} // namespace

std::optional<Path> moveRecordingAside(const Path& path)
{
    std::error_code ignored;
    if (os::isDevice(path) || !is_regular_file(path, ignored) || file_size(path, ignored) == 0 ||
        !isRecording(*openFile(path)))
        return std::nullopt;
    const Path file = is_symlink(path, ignored) ? Path(canonical(path, ignored)) : path;
    Path aside = freePath(Path(file).replace_filename(file.stem().concat("-old").concat(file.extension().native())));
    if (!os::replace(file, aside))
        throw Error(fmt::format("cannot move {} out of the way: {}", file.string(), os::lastError().message()));
    if (exists(bookmarksPathFor(path), ignored) && !exists(bookmarksPathFor(aside), ignored))
        os::replace(bookmarksPathFor(path), bookmarksPathFor(aside));
    return aside;
}

void OutputGuard::require(const Path& output, OutputKind kind) const
{
    requireWritable(output);
    std::error_code ignored;
    if (os::isDevice(output) || !is_regular_file(output, ignored))
        return;
    const bool isInput =
        std::ranges::any_of(inputs, [&](const Path& input) { return equivalent(output, input, ignored); });
    if (force || (!isInput && file_size(output, ignored) == 0))
        return;
    if (const std::string objection = isInput ? "the input" : objectionTo(*openFile(output), kind); !objection.empty())
        throw Error(fmt::format("the output {} would replace {}; choose another name, or give --force", output.string(),
                                objection));
}

} // namespace walkerscope
