#include "app/replay/Scripts.h"

#include "app/replay/Pack.h"

#include <QCryptographicHash>

namespace walkerscope::replay {
namespace {

struct EmbeddedFile {
    std::string_view stem;
    std::string_view text;
};

constexpr EmbeddedFile playerFiles[]{
#include "app/Player.inc"
};

/// The library, and then its licence.
const EmbeddedFile threeFiles[]{
#include "app/Three.inc"
};

std::string base64Of(std::string_view bytes)
{
    return QByteArrayView(bytes).toByteArray().toBase64().toStdString();
}

/// Returns the source that lets a content security policy run this script.
std::string hashSourceOf(std::string_view script)
{
    const QByteArray hash = QCryptographicHash::hash(QByteArrayView(script), QCryptographicHash::Sha256);
    return fmt::format("'sha256-{}'", hash.toBase64().toStdString());
}

/// Returns an element that holds compressed bytes. Base64 cannot end its element, whatever the bytes are.
std::string dataElement(const char* id, std::string_view compressed)
{
    return fmt::format("<script type=\"text/plain\" id=\"{}\">{}</script>\n", id, base64Of(compressed));
}

std::string playerSource()
{
    std::string source = "\n'use strict';\n{\n";
    for (const EmbeddedFile& file : playerFiles)
        source += file.text;
    return source + "}\n";
}

} // namespace

void addScripts(Replay& replay, const std::string& data)
{
    static const std::string player = playerSource();
    static const std::string three = dataElement("three", deflated(threeFiles[0].text));
    static const std::string hashes = hashSourceOf(player) + ' ' + hashSourceOf(threeFiles[0].text);
    replay.scripts = three + dataElement("replay", data) + "<script>" + player + "</script>\n";
    replay.scriptHashes = hashes;
    replay.licences = threeFiles[1].text;
}

} // namespace walkerscope::replay
