package report

import (
	"bytes"
	"encoding/json"
	"testing"
)

func TestIndentingAgreesWithTheStandardLibrary(t *testing.T) {
	for _, compact := range []string{`{}`, `[[],{},[[1]]]`, `{"a":"\\","b\"":["{,:]\\\"",null,-1.5e3],"é":{"c":{}}}` + "\n"} {
		var want bytes.Buffer
		if err := json.Indent(&want, []byte(compact), "", "  "); err != nil {
			t.Fatal(err)
		}
		if got := appendIndented(nil, []byte(compact)); string(got) != want.String() {
			t.Errorf("got\n%s\nwant\n%s", got, &want)
		}
	}
}
