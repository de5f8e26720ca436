#pragma once

// A bug-report bundle is a zip of named members and a manifest of their checksums.

#include "recordings/store/Recording.h"

#include <map>

namespace walkerscope {

inline constexpr int bundleFormatVersion = 1;

namespace limits {
inline constexpr std::uint64_t bundleBytes = std::uint64_t{2} << 30; ///< The unpacked size of all members together.
inline constexpr std::size_t bundleMembers = 256;
} // namespace limits

namespace members {
inline constexpr const char* clip = "clip.wrec";
inline constexpr const char* findings = "findings.json";
inline constexpr const char* htmlReport = "report.html";
inline constexpr const char* logLines = "log-lines.txt";
inline constexpr const char* manifest = "manifest.json";
inline constexpr const char* report = "report.md";
inline constexpr const char* scenario = "scenario.toml";
inline constexpr const char* screenshot = "screenshot.png";
inline constexpr const char* scripts = "scripts.json";
inline constexpr const char* view = "view.json";
} // namespace members

struct Bundle {
    std::string title;
    std::string note;
    std::string build;
    std::map<std::string, Bytes> members; ///< Without the manifest.
    std::vector<std::string> faults;      ///< Problems found on reading, such as "clip.wrec has been changed".

    /// Returns a member's contents, or null if it is missing.
    const Bytes* member(const std::string& name) const
    {
        const auto found = members.find(name);
        return found == members.end() ? nullptr : &found->second;
    }
};

bool looksLikeBundle(const Storage& storage);

/// Writes the bundle and closes the sink. Throws Error.
void writeBundle(const Bundle& bundle, Sink& sink);
/// Unpacks a bundle into memory, never to the paths that the zip names. `name` is for messages. Throws Error.
Bundle readBundle(const Storage& storage, const std::string& name);

/// A recording, or the clip of a bundle together with the rest of that bundle.
struct Document {
    std::unique_ptr<Recording> recording;
    std::optional<Bundle> bundle; ///< Without its clip.
};

Document openDocument(const Path& path, Recording::Validation validation = Recording::Validation::Lazy,
                      const Progress& progress = {});

} // namespace walkerscope
