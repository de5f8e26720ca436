#include "recordings/text/TextDecoder.h"

#include "protocol/base/Text.h"

#include <QStringDecoder>
#include <QStringEncoder>

namespace walkerscope {

struct TextDecoder::Converters {
    QStringDecoder fromFile;
    QStringEncoder toUtf8{QStringEncoder::Utf8};
};

TextDecoder::TextDecoder(ByteView start)
{
    if (const auto encoding = QStringConverter::encodingForData(start))
        m_converters = std::make_unique<Converters>(Converters{QStringDecoder(*encoding)});
}

TextDecoder::TextDecoder(TextDecoder&&) noexcept = default;
TextDecoder& TextDecoder::operator=(TextDecoder&&) noexcept = default;
TextDecoder::~TextDecoder() = default;

std::string TextDecoder::decode(Bytes block)
{
    if (!m_converters)
        return block;
    const QString text = m_converters->fromFile(QByteArrayView(block));
    return QByteArray(m_converters->toUtf8(text)).toStdString();
}

std::string decodeText(Bytes bytes)
{
    TextDecoder decoder(bytes);
    return withLineFeeds(decoder.decode(std::move(bytes)));
}

std::string readTextFile(const Path& path, std::size_t limit)
{
    return decodeText(readFile(path, limit));
}

} // namespace walkerscope
