"""The parser that ships: one small network for tags, sentences, trees and names."""
