// Numbers as spreadsheets write them: with a decimal point or comma, and with or without groups of thousands.
#pragma once

#include "core/exchange/sheet.h"

namespace nerve {

// Learns from a table's other cells what "1,500" means in it.
class NumberStyle {
public:
    explicit NumberStyle(char separator) : m_separator(separator) {}

    void observe(std::string_view cell);

    struct Reading {
        std::optional<double> value;
        std::string fault; // completes "the cell ..."
    };
    Reading read(std::string_view cell) const;

private:
    char m_separator;
    bool m_seenPoint = false;
    bool m_seenComma = false;
};

} // namespace nerve
