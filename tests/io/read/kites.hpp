// One board in every format, for the tests of the readers and as seeds for their fuzzing.
#pragma once

#include <string>
#include <vector>

namespace cycles::test {

inline std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    for (const int shift : {big_endian ? 8 : 0, big_endian ? 0 : 8})
      bytes += static_cast<char>(unit >> shift);
  }
  return bytes;
}

// NOLINTBEGIN(bugprone-suspicious-missing-comma): the formatter cuts long texts.
/// A triangle with a path of two edges at one corner, in many forms.
inline std::vector<std::string> kites() {
  return {
      "0 1\n1 2\n2 0\n2 3\n3 4\n",
      "0 1 {}\r\n1 2 {'weight': 3}\r\n2 0 {}\r\n\r\n2 3 {}\r\n3 4 {}",
      "\ufeffSource,Target,Weight\na,b,1\nb,c,1\nc,a,2\nc,d,1\nd,e,1\n,,\n",
      ",source,target\n0,a,b\n1,b,c\n2,c,a\n3,c,d\n4,d,e\n",
      "sep=;\nMy little board\nVertex 1;Vertex 2\n1;2\n2;3\n3;1\n3;4\n4;5\n",
      "New York\tLos Angeles\nLos Angeles\t東京\n東京\tNew York\n東京\tΩ\nΩ\tМосква\n",
      "\"a, the first\",b\nb,c\nc,\"a, the first\"\nc,d\nd,e\n",
      "a-b\nb - c\nc--a\nc<->d\nd\u2013e\n",
      "a-b, b-c, c-a, c-d, d-e",
      "a b\nb a\nb c\nc b\nc a\na c\nc d\nd c\nd e\ne d\n",
      "0 1 0.5\n1 2 1.5\n2 0 1\n2 3 1\n3 4 2\n",
      "(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n(1, 1) (0, 0) {}\n(1, 1) (2, 1) {}\n(2, 1) (3, 1) {}\n",
      "[(0, 1), (1, 2), (2, 0), (2, 3), (3, 4)]",
      "[(0, 1, None), (1, 2, None),\n (2, 0, None), (2, 3, None), (3, 4, None),]",
      "EdgeView([('a', 'b'), ('b', 'c'), ('c', 'a'), ('c', 'd'), ('d', 'e')])",
      "{0: [1, 2], 1: [2], 2: [3], 3: [4]}",
      R"({"nodes":[{"id":1},{"id":2},3,4,5],"links":[{"source":1,"target":2},[2,3],[3,1],[3,4],[4,5]]})",
      "1: 2 3\n2: 1 3\n\n3: 1 2 4\n4: 3 5\n5: 4\n",
      "Graph 1, order 5.\n  0 : 1 2;\n  1 : 0 2;\n  2 : 0 1 3;\n  3 : 2 4;\n  4 : 3;\n",
      "# networkx\n0 1 2\n1 2\n2 3\n3 4\n4\n",
      "0 1 1 0 0\n1 0 1 0 0\n1 1 0 1 0\n0 0 1 0 1\n0 0 0 1 0\n",
      "01100\n10100\n11010\n00101\n00010\n",
      "[0 1 1 0 0]\n[1 0 1 0 0]\n[1 1 0 1 0]\n[0 0 1 0 1]\n[0 0 0 1 0]\n",
      "[[0,1,1,0,0],[1,0,1,0,0],[1,1,0,1,0],[0,0,1,0,1],[0,0,0,1,0]]",
      ",0,1,2,3,4\n0,0.0,1.0,1.0,0.0,0.0\n1,1,0,1,0,0\n2,1,1,0,1,0\n3,0,0,1,0,1\n4,0,0,0,1,0\n",
      ";a;b;c;d;e\na;0;1;1;0;0\nb;1;0;1;0;0\nc;1;1;0;1;0\nd;0;0;1;0;1\ne;0;0;0;1;0\n",
      "\tsource\ttarget\n0\t1\t2\n1\t2\t3\n2\t3\t1\n3\t3\t4\n4\t4\t5\n",
      "\"from\" \"to\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n\"3\" \"c\" \"a\"\n4 c d\n5 d e\n",
      "a:b\nb:c\nc:a\na:d\nd:e\n",
      "0: {1, 2}\n1: {0, 2}\n2: {0, 1, 3}\n3: {4}\n",
      "DxC\n",
      ">>graph6<<DxC\r\n",
      "5 bc,ca,abd,ce,d\n",
      std::string(">>planar_code<<\5\2\3\0\3\1\0\1\2\4\0\3\5\0\4\0", 31),
      std::string("\5\2\3\0\3\1\0\1\2\4\0\3\5\0\4\0", 16),
      std::string(
          ">>planar_code le<<\0\5\0\2\0\3\0\0\0\3\0\1\0\0\0\1\0\2\0\4\0\0\0\3\0\5\0\0\0\4\0\0\0",
          51),
      "/* a { */ STRICT Graph g {\r\n α -- β -- c -- α; // }\n c -- {d} d -- \"e f\" [color=red] }",
      "<?xml version='1.0'?><graphml><graph><node id='a'/><node id='b'/><node id='c'/><node "
      "id='d'/><node id='&lt;'/>"
      "<edge source='a' target='b'/><edge source='b' target='c'/><edge source='c' "
      "target='a'/><edge "
      "source='c' target='d'/>"
      "<edge source='d' target='&lt;'/></graph></graphml>",
      "PATH a b c a\nPath c d e\nVERTEX a 0 0\nvertex b 0 1,5\nvertex c 1,0 \u22120,5\nvertex d 2 "
      "0\nvertex e 3 0\n",
      utf16(u"\ufeffa\t😀\r\n😀\tc\r\nc\ta\r\nc\t😁\r\n😁\te\r\n", false),
      utf16(u"\ufeffcell a b c\npath c d e\n", true),
      "Creator \"yFiles\"\ngraph\n[\nnode [ id 1 label \"&#233;\" ] node [ id 2 ] node [ id 3 ] "
      "node [ id 4 ] node [ id 5 ]\n"
      "edge [ source 1 target 2 graphics [ width 1 ] ] edge [ source 2 target 3 ] edge [ source 3 "
      "target 1 ]\n"
      "edge [ source 3 target 4 ] edge [ source 4 target 5 ] ]",
      "*Network kite\r\n*vertices 5\r\n1 \"a b\" 0.0 0.0 ellipse\r\n2 b 0.0 0.0\r\n3 c 0.0 "
      "0.0\r\n4 d 0.0 0.0\r\n5 e 0.0 0.0\r\n*arcs\r\n*edges\r\n1 2 1.0\r\n2 3\r\n*Edgeslist\r\n3 1 "
      "4\r\n4 "
      "5\r\n",
      "*Vertices 5\n*Matrix\n0 1 1 0 0\n1 0 1 0 0\n1 1 0 2 0\n0 0 2 0 1\n0 0 0 1 0\n",
      "c kite\nc\np edge 5 5\ne 1 2\ne 2 3\ne 3 1\ne 3 4\ne 4 5\n",
      "1 New York\n2 b\n3 c\n4 d\n5 e\n#\n1 2 a road\n2 3\n3 1\n3 4\n4 5\n",
      "1\n2\n3\n4\n5\n#\n1 2\n2 3\n3 1\n3 4\n4 5\n",
      "N=5\n0: 1 2 -1\n1: 0 2 -1\n2: 0 1 3 -1\n3: 2 4 -1\n4: 3 -1\n",
      "5 5\n0 1  0 2  1 2  2 3\n3 4\n",
      "Graph[{a, b, c, d, e}, {a \\[UndirectedEdge] b, b<->c,\n UndirectedEdge[c, a], c <-> d, "
      "\"d\" <-> e}];",
      "{{1, 2}, {2, 3}, {3, 1}, {3, 4}, {4, 5}}",
      "[[(0, 1), (1, 2), (2, 0)], [(1, 0), (0, 2), (2, 3), (3, 4), (4, 3), (3, 2), (2, 1)]]",
      "&DOQOO?\n",
      "| from | to |\n|---|---|\n| a | b |\n| b | c |\n| c | a |\n| c | d |\n| d | e |\n",
      "source,target\na,b\nb,c\nsource,target\nc,a\nc,d\nd,e\n",
      "0 1 1\n1 2 1\n2 0 1\n2 3 1\n3 4 1\n",
      "V1,V2,V3,V4,V5\n0,1,1,0,0\n1,0,1,0,0\n1,1,0,1,0\n0,0,1,0,1\n0,0,0,1,0\n",
      "name,a,b,c,d,e\na,0,1,1\nb,,,1\nc,,,,1\nd,,,,,1\ne,,,,,0\n",
      "graph { a--b--c--a--c--b--a; c--d--e--d--c }",
      "strict graph { a--b--c--a--b; c--d--e }",
      "*Vertices 5\n*Edges\n1 2\n2 3\n3 1\n3 4\n4 5\n*Partition colours\n*Vertices "
      "5\n1\n1\n2\n2\n1\n",
      "p edge 5 5\nd 2 L2\nv 1 0 0\nv 2 0 2\nv 3 1 1\nv 4 2 1\nv 5 3 1\nx MIN 1\ne 1 2\ne 2 3\ne 3 "
      "1\ne 3 4\ne 4 5\n",
      "note,source,target\n\"two\r\n\r\n# lines, \"\"quoted\"\"\",a,b\n5\" "
      "nail,b,c\nx;y,c,a\nx|y,c,d\n,d,e\n",
      "source,target\n1,2.0\n2,3.0\n3,1.0\n3,4.0\n4,5.0\n",
      "\u00e9 b\nb c\nc e\u0301\nc d\nd e\n",
      "path \u00e9 b c e\u0301\npath c d e\n",
      "graph { charset=latin1; \xe9 -- b -- c -- \xe9; c -- d -- e; d [label=<<b>d</b>>] }",
      "graph\u00a0{\n\u00a0\u00a0a -- b -- c -- a\n\u00a0\u00a0c -- d -- e }"};
}
// NOLINTEND(bugprone-suspicious-missing-comma)

}  // namespace cycles::test
