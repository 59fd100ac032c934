package tabletest

import (
	"encoding/xml"
	"fmt"
	"slices"
)

type junitSuites struct {
	XMLName  xml.Name      `xml:"testsuites"`
	Tests    int           `xml:"tests,attr"`
	Failures int           `xml:"failures,attr"`
	Suites   []*junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr"`
	Line    int           `xml:"line,attr"`
	Failure *junitFailure `xml:"failure"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// JUnit returns the results as JUnit XML, with a suite for each file.
func (r Report) JUnit() ([]byte, error) {
	all := junitSuites{Tests: len(r.Results), Failures: r.Failed}
	for _, result := range r.Results {
		file := result.At.File
		i := slices.IndexFunc(all.Suites, func(suite *junitSuite) bool { return suite.Name == file })
		if i < 0 {
			i, all.Suites = len(all.Suites), append(all.Suites, &junitSuite{Name: file})
		}
		suite, c := all.Suites[i], junitCase{Name: result.Name, Class: file, File: file, Line: result.At.Line}
		if f := result.Failure; f != nil {
			c.Failure = &junitFailure{Message: fmt.Sprintf("expected %s, got %s", f.Expected, f.Got), Text: fmt.Sprintf("%v\n%v", f.At, f)}
			suite.Failures++
		}
		suite.Tests, suite.Cases = suite.Tests+1, append(suite.Cases, c)
	}
	data, err := xml.MarshalIndent(all, "", "  ")
	return slices.Concat([]byte(xml.Header), data, []byte("\n")), err
}
