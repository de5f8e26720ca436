#include "protocol/codec/AsciiGrid.h"

#include "protocol/base/Text.h"
#include "protocol/codec/Utf8File.h"
#include "protocol/model/Limits.h"

#include <fmt/format.h>

#include <map>

namespace walkerscope {
namespace {

constexpr double longestSide = 16385;

/// Reads a file word by word, because it may be too large to load into memory.
class Words {
public:
    explicit Words(const Path& path) : m_name(path.string()), m_file(path) { advance(); }

    /// Returns the current word, which is empty at the end of the file.
    const std::string& word() const { return m_word; }

    void advance()
    {
        constexpr std::size_t longestWord = 400;
        m_word.clear();
        m_line = m_nextLine;
        while (m_next < m_block.size() || readBlock()) {
            const auto byte = static_cast<unsigned char>(m_block[m_next++]);
            m_nextLine += byte == '\n' ? 1 : 0;
            if (byte > ' ')
                m_word += byte == ',' ? '.' : static_cast<char>(byte);
            else if (!m_word.empty())
                return;
            else
                m_line = m_nextLine;
            if (m_word.size() > longestWord)
                fail("this is not an ESRI ASCII grid");
        }
    }

    double number(std::string_view what) const
    {
        const auto number = parseNumber<double>(std::string_view(m_word).substr(m_word.starts_with('+') ? 1 : 0));
        if (!number)
            fail(fmt::format("{} must be a number, not {}", what, inQuotes(m_word)));
        return *number;
    }

    [[noreturn]] void fail(const std::string& cause) const
    {
        throw Error(fmt::format("{}:{}: {}", m_name, m_line, cause));
    }

private:
    bool readBlock()
    {
        constexpr std::size_t blockBytes = 65536;
        m_block = m_file.read(blockBytes);
        m_next = 0;
        return !m_block.empty();
    }

    std::string m_name;
    Utf8File m_file;
    std::string m_block;
    std::size_t m_next = 0; ///< An index into m_block.
    std::string m_word;
    std::int64_t m_line = 1;
    std::int64_t m_nextLine = 1;
};

struct GridHead {
    std::int64_t columns = 0;
    std::int64_t rows = 0;
    double spacing = 0;
    Vec3 origin; ///< The centre of the south-western cell.
    double noData = 0;
};

GridHead readHead(Words& words)
{
    const std::vector<std::string> known{"ncols",     "nrows",     "xllcorner", "yllcorner",
                                         "xllcenter", "yllcenter", "xllcentre", "yllcentre",
                                         "cellsize",  "dx",        "dy",        "nodata_value"};
    std::map<std::string, double> keys;
    while (!words.word().empty() && words.word()[0] >= 'A' && !parseNumber<double>(words.word())) {
        const std::string key = asciiLower(words.word());
        if (std::ranges::count(known, key) == 0)
            words.fail(keys.empty() ? "this is not an ESRI ASCII grid, which starts with ncols"
                                    : unknownName("key", key, known));
        words.advance();
        const double value = keys[key] = words.number(key);
        if (key.starts_with('n') && key != "nodata_value" &&
            (value < 2 || value > longestSide || value != std::floor(value)))
            words.fail(
                fmt::format("{} must be a whole number from 2 to the limit of {}, not {}", key, longestSide, value));
        words.advance();
    }
    if (keys.contains("dx") && keys["dx"] != keys["dy"])
        words.fail("dx and dy differ, and only square cells can be drawn");
    if (keys.contains("dx"))
        keys["cellsize"] = keys["dx"];
    for (const char* key : {"ncols", "nrows", "cellsize"}) {
        if (!keys.contains(key))
            words.fail(fmt::format("an ESRI ASCII grid needs {} before its heights", key));
    }
    const double spacing = keys["cellsize"];
    const auto centreOn = [&](const std::string& axis) {
        if (!keys.contains(axis + "llcorner") && !keys.contains(axis + "llcenter") && !keys.contains(axis + "llcentre"))
            words.fail(fmt::format("an ESRI ASCII grid needs {0}llcorner or {0}llcenter before its heights", axis));
        return static_cast<float>(keys.contains(axis + "llcorner") ? keys[axis + "llcorner"] + spacing / 2
                                                                   : keys[axis + "llcenter"] + keys[axis + "llcentre"]);
    };
    const Vec3 origin{centreOn("x"), 0, centreOn("y")};
    if (std::isnan(spacing) || spacing < 0.01 || spacing > 1e5 || !origin.isFinite())
        words.fail("cellsize must be from 0.01 to 100,000, and the corner must be finite");
    return {static_cast<std::int64_t>(keys["ncols"]), static_cast<std::int64_t>(keys["nrows"]), spacing, origin,
            keys.contains("nodata_value") ? keys["nodata_value"] : -9999};
}

} // namespace

Terrain readAsciiGrid(const Path& path)
{
    Words words(path);
    const GridHead head = readHead(words);
    const std::int64_t step = (std::max(head.columns, head.rows) - 2) / (std::int64_t{limits::terrainSide} - 1) + 1;
    const std::int64_t columns = (head.columns - 1) / step + 1;
    const std::int64_t rows = (head.rows - 1) / step + 1;
    if (std::min(columns, rows) < 2)
        words.fail("the grid is too narrow for its length");
    Terrain terrain{
        static_cast<int>(columns), static_cast<float>(head.spacing * static_cast<double>(step)), {}, head.origin};
    terrain.heights.resize(columns * rows);
    // The file's rows run from north to south.
    for (std::int64_t row = head.rows - 1; row >= 0; --row) {
        for (std::int64_t column = 0; column < head.columns; ++column, words.advance()) {
            if (words.word().empty())
                words.fail(fmt::format("the file ends in row {} of {}", head.rows - row, head.rows));
            if (row % step != 0 || column % step != 0)
                continue;
            const double height = words.number("a height");
            const bool isKnown = std::abs(height) < 1e6 && height != head.noData;
            terrain.heights[row / step * columns + column / step] =
                isKnown ? static_cast<float>(height) : Terrain::missing;
        }
    }
    if (!words.word().empty())
        words.fail(fmt::format("there are more than {} x {} heights", head.columns, head.rows));
    return terrain;
}

} // namespace walkerscope
