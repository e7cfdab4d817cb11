package table

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The library holds most parts of a workbook in memory, whatever they unpack to, and stops in silence at broken XML.
// So it gets a copy with only the parts that cells need, each of which has been read through once, within limits.

const (
	maxPacked   = 32 << 20
	maxUnpacked = 256 << 20
	maxParts    = 5000
	maxNesting  = 32

	// The styles and the lists of sheets are held whole.
	maxSettingsBytes    = 8 << 20
	maxSettingsElements = 200_000

	// Sheets and their shared texts go to temporary files once they are larger than this in all.
	maxInMemory = 4 << 20
	// maxItemXML bounds one row or one shared text.
	maxItemXML     = 1 << 20
	maxSharedTexts = 1_000_000
	// maxRowText bounds the widest row, were each of its cells to hold the longest shared text.
	maxRowText = 32 << 20
)

var (
	settingsPart = regexp.MustCompile(`^(\[content_types\]\.xml|_rels/\.rels|xl/(workbook|styles)\.xml|` +
		`xl/_rels/workbook\.xml\.rels)$`)
	cellsPart = regexp.MustCompile(`^xl/(worksheets/sheet[^/]*|sharedstrings)\.xml$`)

	errOversized = errors.New("the workbook unpacks to more than gridpress takes: save the sheet as CSV")
)

func damaged(err error) error {
	return fmt.Errorf("the workbook is damaged (%.200s): save it again, or save the sheet as CSV", err.Error())
}

// vetter counts what the parts of a workbook hold.
type vetter struct {
	settingsBytes, settingsElements     int
	cellsParts                          int
	sharedTexts, longestText, widestRow int
}

// vetWorkbook returns the copy, and the size from which a part of it must stay out of memory.
func vetWorkbook(in io.Reader) (packed []byte, maxPartInMemory int64, err error) {
	original, err := openZip(in)
	if err != nil {
		return nil, 0, err
	}
	var v vetter
	var copied bytes.Buffer
	out := zip.NewWriter(&copied)
	var packedSize, unpackedSize uint64
	for _, part := range original.File {
		name := strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))
		if !settingsPart.MatchString(name) && !cellsPart.MatchString(name) {
			continue
		}
		packedSize += min(part.CompressedSize64, maxPacked+1)
		unpackedSize += min(part.UncompressedSize64, maxUnpacked+1) // package zip reads no more than is declared
		if packedSize > maxPacked || unpackedSize > maxUnpacked {
			return nil, 0, errOversized
		}
		if err := v.vetPart(part, cellsPart.MatchString(name)); err != nil {
			return nil, 0, err
		}
		if err := out.Copy(part); err != nil {
			return nil, 0, damaged(err)
		}
	}
	if v.cellsParts == 0 {
		return nil, 0, errors.New("this is a zip archive, but no .xlsx workbook: " +
			"save the sheet as .xlsx or CSV, or unpack the files")
	}
	err = out.Close()
	return copied.Bytes(), int64(maxInMemory / v.cellsParts), err
}

func openZip(in io.Reader) (*zip.Reader, error) {
	packed, err := io.ReadAll(io.LimitReader(in, maxPacked+1))
	switch {
	case err != nil:
		return nil, err
	case len(packed) > maxPacked:
		return nil, fmt.Errorf("the workbook is over %d MiB: save the sheet as CSV", maxPacked>>20)
	case bytes.Count(packed, []byte("PK\x01\x02")) > maxParts: // each entry of a zip's directory begins so
		return nil, errOversized
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return nil, damaged(err)
	}
	return archive, nil
}

func (v *vetter) vetPart(part *zip.File, hasCells bool) error {
	content, err := part.Open()
	if err != nil {
		return damaged(err)
	}
	defer func() { _ = content.Close() }()
	if hasCells {
		v.cellsParts++
		err = v.vetCells(content)
	} else {
		v.settingsBytes += int(part.UncompressedSize64)
		err = v.vetSettings(content)
	}
	switch {
	case errors.Is(err, errOversized), errors.Is(err, errLongRow):
		return errOversized
	case err != nil:
		return damaged(err)
	}
	return nil
}

func (v *vetter) vetSettings(content io.Reader) error {
	if v.settingsBytes > maxSettingsBytes {
		return errOversized
	}
	in := &meter{in: content, max: maxUnpacked}
	return walkXML(in, func(xml.StartElement, int) error {
		in.startRow(maxItemXML)
		v.settingsElements++
		if v.settingsElements > maxSettingsElements {
			return errOversized
		}
		return nil
	})
}

// vetCells reads a sheet, or the texts that the sheets share.
func (v *vetter) vetCells(content io.Reader) error {
	in := &meter{in: content, max: maxUnpacked}
	var section string // the name of the root's child that is being read
	var rowNumber, values, textStart int
	endText := func(offset int) {
		if section == "si" {
			v.longestText = max(v.longestText, offset-textStart)
		}
	}
	err := walkXML(in, func(element xml.StartElement, depth int) error {
		name := element.Name.Local
		switch {
		case depth == 2:
			endText(in.read)
			section, textStart = name, in.read
			in.startRow(maxItemXML)
		case depth == 3 && name == "row" && section == "sheetData":
			next := numberOfRow(element, rowNumber)
			if next <= rowNumber {
				return fmt.Errorf("row %d follows row %d", next, rowNumber)
			}
			rowNumber, values = next, 0
			in.startRow(maxItemXML)
		case depth == 3 && section != "si" && section != "sheetData": // such as the list of merged cells
			in.startRow(maxItemXML)
		}
		return v.count(name, &values, section == "sheetData")
	})
	endText(in.read)
	if err == nil && v.widestRow*v.longestText > maxRowText {
		return errOversized
	}
	return err
}

// count notes an element that the library will keep. values counts those of the present row.
func (v *vetter) count(name string, values *int, inRows bool) error {
	switch name {
	case "si":
		v.sharedTexts++
	case "v":
		*values++
		v.widestRow = max(v.widestRow, *values)
	case "c":
		if !inRows {
			return errors.New("it has cells outside its rows")
		}
	}
	if v.sharedTexts > maxSharedTexts {
		return errOversized
	}
	return nil
}

func numberOfRow(row xml.StartElement, previous int) int {
	i := slices.IndexFunc(row.Attr, func(attribute xml.Attr) bool { return attribute.Name.Local == "r" })
	if i < 0 {
		return previous + 1
	}
	number, _ := strconv.Atoi(row.Attr[i].Value) // 0 follows no row
	return number
}

// walkXML visits the start of each element. The root has the depth 1.
func walkXML(in *meter, visit func(element xml.StartElement, depth int) error) error {
	in.startRow(maxItemXML)
	decoder := xml.NewDecoder(in)
	for depth := 0; depth <= maxNesting; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		switch element := token.(type) {
		case xml.StartElement:
			depth++
			if err := visit(element, depth); err != nil {
				return err
			}
		case xml.EndElement:
			depth--
		}
	}
	return errOversized
}
