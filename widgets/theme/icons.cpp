#include "widgets/theme/icons.h"

#include "widgets/theme/plain_text.h"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>

#include <functional>
#include <map>
#include <memory>

namespace nerve::ui {
namespace {

// Draws anew each time, so that it needs no refreshing for another theme or screen.
class DrawnIcon : public QIconEngine {
public:
    using Draw = std::function<void(QPainter&, const QRectF&)>;
    explicit DrawnIcon(Draw draw) : m_draw(std::move(draw)) {}

    QIconEngine* clone() const override { return new DrawnIcon(m_draw); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State) override {
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(Qt::NoPen);
        painter->setOpacity(mode == QIcon::Disabled ? 0.3 : 1);
        m_draw(*painter, rect);
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap result(size);
        if (result.isNull())
            return result;
        result.fill(Qt::transparent);
        QPainter painter(&result);
        paint(&painter, result.rect(), mode, state);
        return result;
    }

private:
    Draw m_draw;
};

QByteArray readIcon(const QString& name) {
    QFile file(QString(":/icons/%1.svg").arg(name));
    if (!file.exists())
        file.setFileName(":/icons/unknown.svg");
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace

void paintIcon(QPainter& painter, const QString& name, const QRectF& box, const QColor& colour) {
    static std::map<std::pair<QString, QRgb>, std::unique_ptr<QSvgRenderer>> cache;
    auto& renderer = cache[{name, colour.rgb()}];
    if (!renderer)
        renderer = std::make_unique<QSvgRenderer>(readIcon(name).replace("#000", colour.name().toLatin1()));
    renderer->render(&painter, box);
}

QIcon icon(const QString& name, QColor Colours::*colour) {
    return QIcon(new DrawnIcon(
        [name, colour](QPainter& painter, const QRectF& box) { paintIcon(painter, name, box, colours().*colour); }));
}

QIcon nodeIcon(const NodeDescriptor& descriptor) {
    return QIcon(new DrawnIcon([&descriptor](QPainter& painter, const QRectF& box) {
        const double inset = box.width() / 8;
        painter.setBrush(categoryColour(descriptor.category));
        painter.drawRoundedRect(box, 2 * inset, 2 * inset);
        paintIcon(painter, toQt(descriptor.icon), box.adjusted(inset, inset, -inset, -inset), colours().onAccent);
    }));
}

QIcon entityIcon(int entity) {
    return QIcon(new DrawnIcon([entity](QPainter& painter, const QRectF& box) {
        painter.setBrush(entityColour(entity));
        painter.drawEllipse(box.center(), box.width() * 0.3, box.width() * 0.3);
    }));
}

} // namespace nerve::ui
