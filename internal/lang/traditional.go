package lang

import (
	"sort"
	"unicode/utf8"
)

// simplify returns the simplified form of a traditional Chinese character, and any
// other character as it is. It searches the table in place, so nothing is loaded.
func simplify(r rune) rune {
	const (
		charSize = len("個")
		pairSize = len("個个 ")
	)
	var buffer [utf8.UTFMax]byte
	wanted := string(utf8.AppendRune(buffer[:0], r))
	count := len(traditional) / pairSize
	i := sort.Search(count, func(i int) bool { return traditional[i*pairSize:][:charSize] >= wanted })
	if i == count || traditional[i*pairSize:][:charSize] != wanted {
		return r
	}
	simplified, _ := utf8.DecodeRuneInString(traditional[i*pairSize+charSize:])
	return simplified
}

// traditional pairs traditional characters with simplified ones, in the order of their
// code points. It has those of the word lists, and others common in talk about code.
const traditional = "" +
	"丟丢 並并 乾干 亂乱 佈布 佔占 併并 來来 係系 倉仓 個个 們们 側侧 偵侦 備备 傳传 傷伤 傾倾 僅仅 價价 " +
	"儘尽 優优 儲储 內内 兩两 別别 刪删 則则 剛刚 創创 劃划 劇剧 勁劲 動动 務务 勢势 勵励 區区 協协 卻却 " +
	"參参 叢丛 員员 問问 啓启 啞哑 啟启 單单 嗎吗 嘗尝 嚮向 嚴严 囉啰 囑嘱 國国 圍围 圓圆 圖图 團团 執执 " +
	"堅坚 報报 場场 塊块 塗涂 墊垫 壓压 壘垒 壞坏 夠够 夾夹 妳你 學学 實实 寧宁 審审 寫写 寬宽 將将 專专 " +
	"尋寻 對对 導导 屆届 層层 屬属 師师 帳账 帶带 幀帧 幫帮 幹干 幾几 庫库 廢废 廣广 張张 強强 彆别 彈弹 " +
	"彙汇 後后 徑径 從从 復复 徵征 徹彻 態态 慣惯 慮虑 憑凭 憶忆 應应 懶懒 戲戏 戶户 捨舍 掃扫 掛挂 採采 " +
	"換换 損损 搶抢 擇择 擊击 擋挡 擔担 據据 擠挤 擬拟 擴扩 擺摆 擾扰 攔拦 敗败 敘叙 數数 斷断 於于 時时 " +
	"暫暂 書书 會会 東东 條条 棄弃 業业 極极 構构 樓楼 標标 樣样 樹树 機机 橫横 檔档 檢检 欄栏 權权 歡欢 " +
	"歷历 歸归 殘残 殺杀 毀毁 氣气 決决 沒没 況况 淨净 淺浅 減减 測测 準准 溝沟 滅灭 滾滚 滿满 漢汉 漸渐 " +
	"潔洁 潤润 潰溃 濾滤 瀏浏 為为 無无 煩烦 熱热 燒烧 爭争 爲为 狀状 猶犹 獨独 獲获 現现 瑣琐 環环 產产 " +
	"畢毕 畫画 異异 當当 疊叠 癢痒 發发 盡尽 監监 盤盘 瞭了 碩硕 確确 碼码 礎础 礙碍 稅税 種种 稱称 積积 " +
	"穩稳 穫获 窮穷 竄窜 競竞 筆笔 節节 範范 築筑 簡简 簽签 簾帘 籤签 糾纠 紀纪 約约 紅红 納纳 純纯 紙纸 " +
	"級级 細细 紹绍 終终 組组 結结 絕绝 絡络 給给 統统 絲丝 綁绑 經经 綜综 綠绿 維维 網网 綴缀 緊紧 線线 " +
	"編编 緩缓 練练 縮缩 縱纵 總总 織织 繞绕 繪绘 繫系 繼继 續续 罷罢 義义 習习 聯联 聲声 職职 聽听 脫脱 " +
	"腦脑 腳脚 膽胆 臨临 臺台 與与 興兴 舉举 舊旧 華华 萬万 著着 蓋盖 薦荐 藍蓝 藝艺 蘋苹 處处 虛虚 號号 " +
	"虧亏 蟲虫 術术 衝冲 裏里 補补 裝装 裡里 製制 複复 覆复 覈核 見见 規规 視视 親亲 覺觉 覽览 觀观 觸触 " +
	"訂订 計计 訊讯 討讨 託托 記记 訪访 設设 許许 訴诉 診诊 註注 評评 詞词 詢询 試试 話话 該该 詳详 誇夸 " +
	"誌志 認认 誒诶 語语 誤误 說说 誰谁 課课 調调 請请 論论 諾诺 謂谓 講讲 謝谢 謹谨 證证 識识 譜谱 譯译 " +
	"議议 護护 讀读 變变 讓让 讚赞 負负 貫贯 責责 費费 貼贴 資资 賦赋 質质 賬账 賴赖 購购 贅赘 趕赶 跡迹 " +
	"蹤踪 車车 軟软 軸轴 較较 載载 輔辅 輕轻 輪轮 輯辑 輸输 轉转 辦办 辭辞 迴回 這这 連连 週周 進进 遊游 " +
	"運运 過过 達达 違违 遞递 遠远 適适 遲迟 遷迁 選选 遺遗 還还 邊边 邏逻 郵邮 鄰邻 醜丑 釋释 釐厘 針针 " +
	"鈕钮 鉤钩 銷销 錄录 錢钱 錯错 錶表 鍵键 鎖锁 鏈链 鏡镜 鐘钟 鑰钥 長长 門门 閃闪 閉闭 開开 間间 閱阅 " +
	"關关 陣阵 陳陈 陸陆 隊队 階阶 際际 隨随 險险 隱隐 隸隶 雖虽 雙双 雜杂 離离 難难 雲云 電电 靜静 響响 " +
	"頁页 頂顶 項项 順顺 須须 預预 領领 頭头 頻频 題题 額额 顏颜 類类 顧顾 顯显 風风 飛飞 飾饰 餘余 餵喂 " +
	"饋馈 馬马 駝驼 騙骗 驅驱 驗验 驟骤 髒脏 體体 鬆松 鬧闹 麗丽 麪面 麵面 麼么 麽么 黃黄 點点 齊齐 齡龄 "
