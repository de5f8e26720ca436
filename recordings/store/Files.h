#pragma once

// Reading and writing files. All failures throw Error.

#include "protocol/codec/Codec.h"

#include <filesystem>
#include <functional>
#include <memory>

namespace walkerscope {

using Path = std::filesystem::path;

/// Bytes that can be read at any place, by several threads at once. They may grow.
class Storage {
public:
    virtual ~Storage() = default;
    virtual std::uint64_t size() const = 0;
    /// Fewer bytes if the end comes first.
    virtual Bytes read(std::uint64_t offset, std::size_t length) const = 0;
};

/// Bytes that are only appended to. What append() has taken survives the death of the process.
class Sink {
public:
    virtual ~Sink() = default;
    virtual void append(ByteView bytes) = 0;
    /// Reports the errors that a disk only tells at the end.
    virtual void close() = 0;
};

std::shared_ptr<const Storage> openFile(const Path& path);
std::shared_ptr<const Storage> storageOf(Bytes bytes);

/// Replaces a file that is there, unless another process is still writing it.
std::unique_ptr<Sink> createFile(const Path& path);
/// Writes under a temporary name, and renames on close(). Without close() nothing is left. A file that it replaces
/// keeps its permissions, and a link its target. `finalPath` is asked on close(), and may give another name in the same
/// folder.
std::unique_ptr<Sink> createFileWhole(const Path& path, std::function<Path()> finalPath = {});
std::unique_ptr<Sink> sinkInto(Bytes& bytes);
std::unique_ptr<Sink> standardOutput();

/// Reads pipes too.
Bytes readFile(const Path& path, std::size_t limit);
void writeFileWhole(const Path& path, ByteView bytes);

/// For x.wrec: x.wrec for 1, x-2.wrec for 2, and so on.
Path numberedPath(const Path& path, std::size_t number);
/// The first numberedPath() from `first` on that is not there, or that `mayReplace` accepts.
Path freePath(const Path& path, std::size_t first = 1, const std::function<bool(const Path&)>& mayReplace = {});
/// Where the window keeps a recording's bookmarks.
Path bookmarksPathFor(const Path& recording);

/// Whether a Sink of a living process has the file open.
bool isBeingWritten(const Path& path);
/// Whether two paths lead to one file, whether or not it is there yet.
bool isSameFile(const Path& a, const Path& b);
/// Throws if writing `output` would replace `input`.
void requireDifferent(const Path& output, const Path& input);
/// Throws if the file could not be created. Leaves it untouched.
void requireWritable(const Path& path);

} // namespace walkerscope
