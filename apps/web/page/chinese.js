// Everything that the page says, in Chinese.

import { chineseReasons } from "./api.js";

/** @import {english} from "./english.js" */

/** @param {number} count */
const grouped = (count) => count.toLocaleString("zh");

/** @param {string} reason the server's */
const translated = (reason) => chineseReasons.get(reason) ?? reason;

/** @param {string} material */
function ending(material) {
  const name = chineseReasons.get(material);
  return name ? `${name}（${material}）` : material;
}

/** @type {typeof english} */
export const chinese = {
  code: "zh-Hans",
  otherLanguage: "English",
  tagline: "象棋残局库",
  board: "棋盘",
  position: "FEN 串（可带着法）或链接",
  load: "载入",
  tabs: { explore: "着法", map: "落点图", practice: "练习", editor: "摆棋", book: "棋谱", tables: "残局库" },
  sides: { red: "红方", black: "黑方" },
  pieces: {
    K: "红帅", R: "红车", N: "红马", C: "红炮", P: "红兵", A: "红仕", B: "红相",
    k: "黑将", r: "黑车", n: "黑马", c: "黑炮", p: "黑卒", a: "黑士", b: "黑象",
  },
  move: (move) => move.chinese,
  plies: (count) => `${count} 步`,
  ending,

  first: "回到开始",
  back: "后退一步",
  forward: "前进一步",
  last: "跳到最后",
  bestLine: "最佳着法",
  pause: "暂停",
  lineEnds: {
    banned: "着法到此为止：负方不得继续长将或长捉。",
    draw: "着法到此为止：双方均无法取得进展。",
  },
  flip: "翻转棋盘",
  share: "复制链接",
  copied: "链接已复制。",
  copyYourself: "地址栏中就是本局面的链接。",
  reason: translated,
  refused: (reason) => `未能完成：${translated(reason)}`,
  unreachable: "服务器没有响应，请确认 xqtb serve 仍在运行。",
  waiting: "正在等待服务器。按其他任何按钮即不再等待。",
  notRead: "无法读取该局面",
  textRefused: (reason) => `无法读取所输入的文字：${translated(reason)}。`,
  whatToType: "请改正后按“载入”，或在“摆棋”中摆出局面。FEN 串应有十行，并注明走棋方，例如",
  openedInSetUp: (reason) => `该局面不合法：${translated(reason)}。请在“摆棋”中改正。`,
  redAssumed: "未注明走棋方，已按红方走棋处理。",
  dismiss: "关闭",
  noPosition: "没有局面",
  movesCut: (count, reason) => `着法只读到第 ${count} 步：${translated(reason)}。`,
  strayMark: "链接末尾多了标点，已略去。",

  results: { win: "胜", draw: "和", loss: "负" },
  byRule: "棋规",
  toMove: { red: "红方走棋", black: "黑方走棋" },
  wins: { red: "红胜", black: "黑胜" },
  winsByRule: { red: "红胜（依棋规）", black: "黑胜（依棋规）" },
  inCheck: "被将军",
  mateIn: (count) => `${Math.ceil(count / 2)} 回合杀（${count} 步）`,
  captureIn: (count) => `${count} 步吃子或成杀`,
  onlyDelays: "负方只能以长将或长捉拖延",
  mustCapture: "负方只能吃子，吃后仍负",
  upsets: { repetition: "取胜途中避不开三次重复", perpetual: "负方长将或长捉，将被判负" },
  tableHas: { red: "残局库中为红胜", black: "残局库中为黑胜", draw: "残局库中为和棋" },
  pastLimit: (moves) => `将先达到 ${moves} 回合自然限着`,
  ends: {
    checkmate: "绝杀",
    stalemate: "困毙：无子可走判负",
    unarmed: "双方均无进攻子力",
    repetition: "同一局面已出现三次",
    limit: "已到自然限着，双方均未吃子",
  },
  offended: "负方长将或长捉",
  noTable: "库中没有此局面",

  fileMissing: (file, folders) => `${folders.join("、")} 中没有 ${file}。`,
  cost: (tables, time, memory, disk) =>
    `生成 ${tables} 个库约需 ${time}、${memory} 内存和 ${disk} 磁盘空间。`,
  duration(seconds) {
    if (seconds < 90) return `${Math.ceil(seconds) || 1} 秒`;
    if (seconds < 5400) return `${Math.round(seconds / 60)} 分钟`;
    const hours = Math.round(seconds / 3600);
    return hours < 48 ? `${hours} 小时` : `${grouped(Math.round(hours / 24))} 天`;
  },
  build: (material, time) => `生成${ending(material)}，约 ${time}`,
  building: (material) => `正在生成${ending(material)}`,
  timeLeft: (time) => `约剩 ${time}`,
  cancel: "取消",
  buildFailed: (reason) => `上次生成失败：${translated(reason)}`,
  obstacle: (reason) => `本机目前无法生成：${translated(reason)}`,
  overLimit: (positions, limit) =>
    `本页最多生成 ${grouped(limit)} 个局面的库，而所需的库有 ${grouped(positions)} 个局面。`,
  run: "请运行以下命令，本页会自动发现新库：",
  orRun: "也可运行：",
  couldGenerate: "若以 xqtb serve --generate 启动，即可在本页直接生成。",
  beyondReach: (material) =>
    `${ending(material)}的局面太多，任何机器都无法生成。残局库只适用于进攻子力很少的残局。`,

  metrics: { dtm: "距杀棋", dtc: "距吃子" },
  legalMoves: (count) => `${count} 种着法`,
  noProgress: "未生成步数文件，首选着法未必能取得进展。",
  noMovesYet: "尚未走棋",
  gameOver: "对局结束",
  capture: "吃子",
  thirdTime: "第三次重复",
  moveUpsets: { repetition: "可致第三次重复", perpetual: "终成长将或长捉", move_limit: "将遇自然限着" },
  banned: "长将或长捉",
  byRuleDistance: (count) => `依棋规的 ${count} 步，不计负方用以拖延的将、捉及其应着。`,
  lineTakes: (count) => `连同这些着法，最佳着法共 ${count} 步走完。`,

  choosePiece: "在棋盘上选一个棋子，查看它位于各点时的结果。",
  mapOf: (piece) => `${piece}位于各点时的结果`,
  mapHelp: "数字为步数，空白处不合法。点击某点可把棋子放到该处。",
  dashedKey: "虚线：依棋规，负方不得长将或长捉",
  points: (count) => `${count} 个点`,

  youPlay: "你执",
  goals: { win: "请走出胜局", draw: "请守和", loss: "请尽量顽强抵抗" },
  yourMove: "轮到你走",
  theirMove: "轮到残局库走",
  practiceHelp: "残局库执另一方；你一旦走错而改变了结果，它会立即指出。",
  slipped: { win: "你错失了胜局", draw: "你错失了和局" },
  onlyDraws: (move, better) => `${move}只能成和，${better}可胜。`,
  loses: (move, better) => `${move}是败着，应走${better}。`,
  kept: (move) => `${move}，结果不变。`,
  slower: (move, count) => `${move}仍可取胜，但要多走 ${count} 步。`,
  outcomes: { win: "你赢了", draw: "和棋", loss: "你输了" },
  takeBack: "悔棋",
  playOn: "继续",
  hint: "提示",
  restart: "重来",
  hintsMayWander: "未生成步数文件：提示能保持结果，但未必能取得进展。",
  winGone: "胜机已失",
  goBack: (count) => `再走下去必遇三次重复或自然限着。退回 ${count} 个回合仍可取胜。`,
  goBackButton: "退回",
  offerStudies: "此残局的习题",
  studiesOf: (material) => `${ending(material)}习题`,
  studiesHelp: "由易到难，每题只有一着可胜。",
  seekingStudies: "正在寻找习题……",
  solved: "已解出",
  noStudies: "此残局中没有找到只有一着可胜的习题。",

  settingUp: "摆棋",
  editorHelp: "先在这里选棋子，再点它的位置。盘上的棋子可以挪动，拖出棋盘即移除。",
  firstMover: { red: "红先", black: "黑先" },
  kingStays: "将帅只能挪动，不能移除。",
  erase: "移除",
  clear: "只留将帅",
  done: "查询",
  undo: "撤销",
  illegal: "局面不合法",
  flaws: {
    misplaced: (piece) => `标出的${piece}不能位于该处。`,
    surplus: (piece) => `${piece}的数目太多。`,
    facing: () => "将帅不能照面。",
  },
  diagramKept: "所摆局面不合法，现显示原来的对局；所摆局面仍留在“摆棋”中。",

  openBook: "打开棋谱",
  bookHelp: "选择文件或把文件拖到这里：PGN、XQF、东萍 DhtmlXQ、CBR、CBF、CBL、EPD 或局面列表。每局及其变着都会标出残局库的结论。",
  bookGone: (name) => `此浏览器中没有 ${name}，请重新打开该文件。`,
  fileTooLarge: (mebibytes) => `棋谱文件不能超过 ${mebibytes} MiB。`,
  fileUnreadable: (name) => `浏览器无法读取 ${name}，它是否为文件夹？`,
  previous: "上一个",
  next: "下一个",
  recordOf: (number, count) => `目录（${number}/${count}）`,
  pageOf: (page, pages) => `第 ${page} 页，共 ${pages} 页`,
  noSuchRecord: "棋谱中没有这一局。",
  statuses: { confirmed: "正确", contradicted: "有误", no_verdict: "无结论", not_covered: "缺库" },
  unreadable: "出错",
  faultAt: (line, reason) => `第 ${line} 行（或局）：${translated(reason)}`,
  verdicts: { "1-0": "红胜", "1/2-1/2": "和棋", "0-1": "黑胜" },
  bookSays: (verdict) => `原谱：${verdict}`,
  tablesSay: (verdict) => `残局库：${verdict}`,
  needsTable: (material) => `需要${ending(material)}`,
  turns: (before, after) => `此着使${before}变为${after}。`,
  rightWas: (moves, others) =>
    `应走${moves.join("或")}${others > 0 ? `等 ${moves.length + others} 着` : ""}。`,
  lineGiven: (verdict) => `原谱称此变为${verdict}。`,
  lineReaches: (verdict) => `终局实为${verdict}。`,
  lineRepeats: (verdict) => `终局出现重复局面，应判${verdict}。`,
  lineRegains: (verdict) => `终局为${verdict}，只因对方走错。`,
  leftRecord: "盘面已离开棋谱。",
  more: (count) => `另有 ${count} 处，可用 xqtb review 列出。`,
  unused: {
    column: ({ name }) => `未使用“${name}”列。`,
    text: ({ line, count, name }) => `未使用自第 ${line} 行起的 ${count} 行文字：${name}`,
    bytes: ({ count }) => `未使用最后一着之后的 ${count} 个字节。`,
    deleted: ({ count }) => `未使用已删除的 ${count} 局。`,
  },
  unusedFields: (names) => `未使用以下字段：${names.join("、")}。`,

  filter: "筛选，如 马兵 或 KRvKN",
  noTables: "还没有残局库。在上方输入残局名称（如 车对士象全）即可获取。",
  noMatch: "没有含这些棋子的库。写出双方子力（如 马兵对士象全）即可获取。",
  longestWin: "最长胜局",
  positions: (count) => `${grouped(count)} 个局面`,
  histogram: "各步数的局面数",
  positionsAxis: "局面数",
  distanceAxis: { dtm: "距杀棋的步数", dtc: "距吃子或杀棋的步数" },
};
