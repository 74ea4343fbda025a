#include "widgets/theme/theme.h"

#include <QApplication>
#include <QFile>
#include <QFileDialog>
#include <QHeaderView>
#include <QPalette>
#include <QStyle>

#include <array>

namespace nerve::ui {
namespace {

QColor pick(QRgb dark, QRgb light) {
    return {Theme::instance().isDark() ? dark : light};
}

Colours makeColours() {
    return {.bar = pick(0x15171c, 0xe6e9ee),
            .panel = pick(0x1f222a, 0xf3f5f8),
            .canvas = pick(0x181a20, 0xfcfcfd),
            .card = pick(0x272b35, 0xffffff),
            .line = pick(0x323743, 0xd3d8e0),
            .wire = pick(0x565d6e, 0xa3abba),
            .wall = pick(0x4a5060, 0xaab1bf),
            .selection = pick(0x303c50, 0xd6e5f8),
            .text = pick(0xdfe3ea, 0x1d222b),
            .muted = pick(0x929aab, 0x5d6676),
            .accent = pick(0x56a8f5, 0x1a6fce),
            .onAccent = pick(0x11141a, 0xffffff),
            .success = pick(0x3fbf8f, 0x13855c),
            .running = pick(0xf2b13c, 0xb87400),
            .failure = pick(0xf26d62, 0xcc3327),
            .alarm = pick(0x4b2524, 0xfde3e0),
            .water = pick(0x1c3f5c, 0xbfdff5),
            .energy = pick(0x5fd4f0, 0x0b8fb3),
            .fire = pick(0xf06e1e, 0xe8590c),
            .hazard = pick(0xb5cc3a, 0x7d9400)};
}

Colours& currentColours() {
    static Colours current = makeColours();
    return current;
}

QPalette makePalette(const Colours& c) {
    QPalette palette(c.card, c.panel);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText,
                            QPalette::ToolTipText}) {
        palette.setColor(role, c.text);
        palette.setColor(QPalette::Disabled, role, c.wire);
    }
    palette.setColor(QPalette::Base, c.canvas);
    palette.setColor(QPalette::AlternateBase, c.panel);
    palette.setColor(QPalette::ToolTipBase, c.card);
    palette.setColor(QPalette::Highlight, c.selection);
    palette.setColor(QPalette::PlaceholderText, c.muted);
    palette.setColor(QPalette::Link, c.accent);
    return palette;
}

QString makeStyleSheet(const Colours& c) {
    QFile file(":/theme/style.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    const std::initializer_list<std::pair<const char*, QColor>> names{
        {"@bar", c.bar},         {"@panel", c.panel},     {"@canvas", c.canvas}, {"@card", c.card},
        {"@line", c.line},       {"@wire", c.wire},       {"@text", c.text},     {"@selection", c.selection},
        {"@muted", c.muted},     {"@accent", c.accent},   {"@alarm", c.alarm},   {"@onAccent", c.onAccent},
        {"@running", c.running}, {"@failure", c.failure}, {"@wall", c.wall}};
    for (const auto& name : names)
        sheet.replace(QLatin1String(name.first), name.second.name());
    return sheet;
}

// Qt's own file dialog makes them too narrow for this font and padding.
void fitFileColumns(QWidget*, QWidget* focused) {
    const auto* dialog = focused ? qobject_cast<QFileDialog*>(focused->window()) : nullptr;
    if (auto* header = dialog ? dialog->findChild<QHeaderView*>() : nullptr)
        for (int column = 1; column < header->count(); ++column)
            header->setSectionResizeMode(column, QHeaderView::ResizeToContents);
}

} // namespace

Theme& Theme::instance() {
    static Theme theme;
    return theme;
}

void Theme::apply(bool dark) {
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle("Fusion");
        QApplication::setFont(textFont(13));
        connect(qApp, &QApplication::focusChanged, this, fitFileColumns);
    } else if (dark == m_dark) {
        return;
    }
    m_dark = dark;
    currentColours() = makeColours();
    QApplication::setPalette(makePalette(colours()));
    qApp->setStyleSheet(makeStyleSheet(colours()));
    emit changed();
}

const Colours& colours() {
    return currentColours();
}

QColor categoryColour(Category category) {
    switch (category) {
    case Category::composite:
        return colours().accent;
    case Category::decorator:
        return pick(0xe082b8, 0xb8468a);
    case Category::condition:
        return pick(0x4cc6d2, 0x0e8794);
    case Category::action:
        return colours().success;
    case Category::utility:
        return pick(0xa98bf5, 0x7452d1);
    case Category::graph:
        return colours().running;
    case Category::state:
        return pick(0xf0916a, 0xbf5420);
    case Category::job:
        return pick(0xb5cc3a, 0x6b7f00);
    case Category::director:
        return pick(0x8fa2ff, 0x3d4fc4);
    }
    return colours().muted;
}

QColor entityColour(int entity) {
    // After Okabe and Ito's and Paul Tol's palettes; neighbours differ in lightness as well as in hue.
    static constexpr std::array<QRgb, 12> dark{0x56b4e9, 0xe69f00, 0xb9a0ff, 0xf0e442, 0x1fb88c, 0xe8712b,
                                               0xe08fbc, 0x99f0e6, 0x4f7df0, 0xa5a536, 0xd9d9d9, 0xc9577c};
    static constexpr std::array<QRgb, 12> light{0x1c8fd0, 0xd18f00, 0x7a55d6, 0x8f8600, 0x008a63, 0xd55e00,
                                                0xc466a0, 0x35aaa5, 0x233f9e, 0x5c6b14, 0x555555, 0x882255};
    if (entity < 0)
        return colours().muted;
    const std::size_t index = static_cast<std::size_t>(entity) % dark.size();
    return pick(dark[index], light[index]);
}

QColor teamColour(int team) {
    static constexpr std::array<QRgb, 7> dark{0x56a8f5, 0xf08a3c, 0x3fc79a, 0xe08fd0, 0xf0e442, 0xa98bf5, 0xd9d9d9};
    static constexpr std::array<QRgb, 7> light{0x1a6fce, 0xd55e00, 0x008a63, 0xb8469a, 0x8f8600, 0x7452d1, 0x444444};
    if (team < 0)
        return colours().muted;
    const std::size_t index = static_cast<std::size_t>(team) % dark.size();
    return pick(dark[index], light[index]);
}

QColor withAlpha(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

QFont textFont(int pixels, QFont::Weight weight) {
    QFont font;
    font.setFamilies({"Inter", "Segoe UI", "Helvetica Neue", "Noto Sans", "DejaVu Sans"});
    font.setPixelSize(pixels);
    font.setWeight(weight);
    // Unhinted text keeps its width at every zoom, so what was measured still fits.
    font.setHintingPreference(QFont::PreferVerticalHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

QFont codeFont(int pixels) {
    QFont font = textFont(pixels);
    font.setFamilies({"DejaVu Sans Mono", "Consolas", "Menlo"});
    font.setStyleHint(QFont::Monospace, QFont::NoSubpixelAntialias);
    return font;
}

} // namespace nerve::ui
