#include "recordings/store/Files.h"

#include "protocol/base/Error.h"
#include "protocol/base/Text.h"
#include "recordings/system/System.h"

#include <fmt/format.h>

#include <atomic>
#include <utility>

namespace walkerscope {
namespace {

[[noreturn]] void fail(const char* verb, const Path& path, const std::error_condition& cause = os::lastError())
{
    throw Error(fmt::format("cannot {} {}: {}", verb, path.string(), cause.message()));
}

class OpenFile {
public:
    explicit OpenFile(os::Handle handle) : m_handle(handle) {}
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;
    ~OpenFile() { close(); }

    os::Handle handle() const { return m_handle; }
    bool close() { return m_handle == os::noHandle || os::close(std::exchange(m_handle, os::noHandle)); }

private:
    os::Handle m_handle;
};

os::Handle openToRead(const Path& path)
{
    std::error_code ignored;
    if (is_directory(path, ignored))
        throw Error(fmt::format("{} is a folder, not a file", path.string()));
    const os::Handle handle = os::openToRead(path);
    if (handle == os::noHandle)
        fail("open", path);
    return handle;
}

class FileStorage : public Storage {
public:
    explicit FileStorage(const Path& path) : m_path(path), m_file(openToRead(path)) {}

    std::uint64_t size() const override
    {
        const std::int64_t size = os::sizeOf(m_file.handle());
        if (size < 0)
            fail("read", m_path);
        return size;
    }

    Bytes read(std::uint64_t offset, std::size_t length) const override
    {
        if (constexpr std::size_t cheap = 1 << 20; length > cheap)
            length = std::min<std::uint64_t>(length, size());
        Bytes bytes(length, '\0');
        std::size_t done = 0;
        while (done < length && offset <= INT64_MAX - length) {
            const std::int64_t count = os::read(m_file.handle(), std::span(bytes).subspan(done), offset + done);
            if (count == 0)
                break;
            if (count < 0)
                fail("read", m_path);
            done += count;
        }
        bytes.resize(done);
        return bytes;
    }

private:
    Path m_path;
    OpenFile m_file;
};

class MemoryStorage : public Storage {
public:
    explicit MemoryStorage(Bytes bytes) : m_bytes(std::move(bytes)) {}

    std::uint64_t size() const override { return m_bytes.size(); }
    Bytes read(std::uint64_t offset, std::size_t length) const override
    {
        return offset < m_bytes.size() ? m_bytes.substr(offset, length) : Bytes();
    }

private:
    Bytes m_bytes;
};

class FileSink : public Sink {
public:
    /// Takes ownership of the handle. `name` is for messages.
    FileSink(os::Handle handle, Path name) : m_name(std::move(name)), m_file(handle)
    {
        if (handle == os::noHandle)
            fail("write", m_name);
    }

    void append(ByteView bytes) override
    {
        while (!bytes.empty()) {
            const std::int64_t count = os::write(m_file.handle(), bytes);
            if (count < 0)
                fail("write", m_name);
            bytes.remove_prefix(count);
        }
    }

    void close() override
    {
        if (!m_file.close())
            fail("write", m_name);
    }

protected:
    const Path& name() const { return m_name; }
    os::Handle handle() const { return m_file.handle(); }

private:
    Path m_name;
    OpenFile m_file;
};

Path folderOf(const Path& path)
{
    return path.has_parent_path() ? path.parent_path() : Path(".");
}

/// Removes temporary files whose writer has ended. A locked file is kept: its writer may be on another computer.
void removeAbandonedParts(const Path& folder)
{
    std::error_code error;
    for (std::filesystem::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
        const std::string name = at->path().filename().string();
        if (!name.starts_with(os::partPrefix) || !name.ends_with(".part"))
            continue;
        const auto writer = parseNumber<int>(split(name, '-').at(1));
        if (writer > 0 && os::hasEnded(*writer) && !isBeingWritten(at->path()))
            os::remove(at->path());
    }
}

/// Returns the file that writing to the path would change.
Path targetOf(const Path& path)
{
    constexpr int mostLinks = 40;
    Path target = path;
    std::error_code error;
    for (int links = 0; links < mostLinks && is_symlink(target, error); ++links)
        target = target.parent_path() / read_symlink(target, error);
    return target;
}

/// Returns the file's permissions, or none if there is no such file.
std::optional<std::filesystem::perms> permissionsOf(const Path& path)
{
    std::error_code ignored;
    const std::filesystem::file_status info = status(path, ignored);
    return is_regular_file(info) ? std::optional(info.permissions()) : std::nullopt;
}

void setPermissions(const Path& path, std::optional<std::filesystem::perms> wanted)
{
    // Some file systems have no permissions.
    if (std::error_code ignored; wanted)
        permissions(path, *wanted, ignored);
}

class WholeFileSink : public FileSink {
public:
    /// Takes ownership of `nameless`. Without that handle, it writes to `part` from the start.
    WholeFileSink(os::Handle nameless, Path part, const Path& path, std::function<Path()> finalPath)
        : FileSink(nameless != os::noHandle ? nameless : os::create(part, true), path), m_part(std::move(part)),
          m_isNameless(nameless != os::noHandle), m_finalPath(std::move(finalPath))
    {
        setPermissions(m_part, permissionsOf(path));
    }
    ~WholeFileSink() override { os::remove(m_part); }

    void close() override
    {
        // giveName() cannot replace a file, so a nameless file also gets the temporary name first.
        if (!os::flushToDisk(handle()) || (m_isNameless && !os::giveName(handle(), m_part)))
            fail("write", name());
        setPermissions(m_part, permissionsOf(name()));
        FileSink::close();
        if (!os::replace(m_part, targetOf(m_finalPath ? m_finalPath() : name())))
            fail("write", name());
    }

private:
    Path m_part;
    bool m_isNameless;
    std::function<Path()> m_finalPath;
};

class MemorySink : public Sink {
public:
    explicit MemorySink(Bytes& bytes) : m_bytes(bytes) {}
    void append(ByteView bytes) override { m_bytes += bytes; }
    void close() override {}

private:
    Bytes& m_bytes;
};

} // namespace

std::shared_ptr<const Storage> openFile(const Path& path)
{
    return std::make_shared<FileStorage>(path);
}

std::shared_ptr<const Storage> storageOf(Bytes bytes)
{
    return std::make_shared<MemoryStorage>(std::move(bytes));
}

std::unique_ptr<Sink> createFile(const Path& path)
{
    requireWritable(path);
    removeAbandonedParts(folderOf(path));
    // Create a new file, so that a window that has the old one open keeps its contents.
    const auto before = os::isDevice(path) ? std::nullopt : permissionsOf(path);
    if (before)
        os::remove(targetOf(path));
    auto sink = std::make_unique<FileSink>(os::create(path), path);
    setPermissions(path, before);
    return sink;
}

std::unique_ptr<Sink> createFileWhole(const Path& path, std::function<Path()> finalPath)
{
    // A device or a pipe must not be renamed over, nor a file that a shell has opened for us.
    if (os::isDevice(path) || path.generic_string().starts_with("/dev/std") ||
        path.generic_string().starts_with("/dev/fd/"))
        return std::make_unique<FileSink>(os::create(path), path);
    requireWritable(path);
    const Path folder = folderOf(targetOf(path));
    removeAbandonedParts(folder);
    static std::atomic<unsigned> count;
    return std::make_unique<WholeFileSink>(
        os::createNameless(folder), folder / fmt::format("{}{}-{}.part", os::partPrefix, os::processId(), ++count),
        path, std::move(finalPath));
}

std::unique_ptr<Sink> sinkInto(Bytes& bytes)
{
    return std::make_unique<MemorySink>(bytes);
}

std::unique_ptr<Sink> standardOutput()
{
    return std::make_unique<FileSink>(os::copyOfStandardOutput(), "standard output");
}

Bytes readFile(const Path& path, std::size_t limit)
{
    const OpenFile file(openToRead(path));
    Bytes bytes;
    std::array<char, 65536> buffer{};
    while (const std::int64_t count = os::read(file.handle(), buffer)) {
        if (count < 0)
            fail("read", path);
        bytes.append(buffer.data(), count);
        if (bytes.size() > limit)
            throw Error(fmt::format("{} is over the limit of {} MiB", path.string(), limit >> 20));
    }
    return bytes;
}

void writeFileWhole(const Path& path, ByteView bytes)
{
    const auto sink = createFileWhole(path);
    sink->append(bytes);
    sink->close();
}

Path numberedPath(const Path& path, std::size_t number)
{
    Path numbered = path;
    if (number > 1)
        numbered.replace_filename(path.stem().concat(fmt::format("-{}", number)).concat(path.extension().native()));
    return numbered;
}

Path freePath(const Path& path, std::size_t first, const std::function<bool(const Path&)>& mayReplace)
{
    for (std::size_t number = first;; ++number) {
        Path candidate = numberedPath(path, number);
        if (std::error_code ignored;
            !exists(symlink_status(candidate, ignored)) || (mayReplace && mayReplace(candidate)))
            return candidate;
    }
}

Path bookmarksPathFor(const Path& recording)
{
    return Path(recording).concat(".notes.json");
}

bool isSameFile(const Path& a, const Path& b)
{
    std::error_code ignored;
    const auto resolved = [&ignored](const Path& path) {
        return weakly_canonical(absolute(targetOf(path), ignored), ignored);
    };
    return equivalent(a, b, ignored) || resolved(a) == resolved(b);
}

bool isBeingWritten(const Path& path)
{
    return os::isBeingWritten(path);
}

void requireDifferent(const Path& output, const Path& input)
{
    std::error_code ignored;
    if (equivalent(output, input, ignored))
        throw Error(fmt::format("the output {} would replace the input; choose another name", output.string()));
}

void requireWritable(const Path& path)
{
    std::error_code ignored;
    if (path.empty())
        throw Error("the output needs a name");
    if (is_directory(path, ignored))
        fail("write", path, std::errc::is_a_directory);
    if (!os::mayWrite(os::isDevice(path) || exists(path, ignored) ? path : folderOf(path)))
        fail("write", path);
    if (is_regular_file(path, ignored) && isBeingWritten(path))
        throw Error(fmt::format("cannot write {}: it is still being recorded", path.string()));
}

} // namespace walkerscope
