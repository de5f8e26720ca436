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

/// Any other zip looks like one too.
bool isBundle(const Storage& file)
try {
    readBundle(file, "");
    return true;
} catch (const Error&) {
    return false;
}

/// Empty if the file may go.
std::string objectionTo(const Storage& file, OutputKind kind)
{
    if (kind == OutputKind::Recording)
        return isRecording(file) ? "" : "a file that is not a recording";
    if (kind == OutputKind::Bundle)
        return isBundle(file) ? "" : "a file that is not a bundle";
    return isRecording(file) ? "a recording" : looksLikeBundle(file) ? "a bundle or other zip file" : "";
}

} // namespace

void OutputGuard::require(const Path& output, OutputKind kind) const
{
    requireWritable(output);
    std::error_code ignored;
    if (os::isDevice(output) || !is_regular_file(output, ignored))
        return;
    const bool isInput =
        std::ranges::any_of(inputs, [&](const Path& input) { return equivalent(output, input, ignored); });
    // A link is written through, which would empty the input before it has been read.
    if (isInput && force && is_symlink(output, ignored))
        throw Error(fmt::format("the output {} is a link to the input; name the file itself", output.string()));
    if (force || (!isInput && file_size(output, ignored) == 0))
        return;
    if (const std::string objection = isInput ? "the input" : objectionTo(*openFile(output), kind); !objection.empty())
        throw Error(fmt::format("the output {} would replace {}; choose another name, or give --force", output.string(),
                                objection));
}

} // namespace walkerscope
